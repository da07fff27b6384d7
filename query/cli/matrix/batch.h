/* Feeds a command its positions, from its arguments and from standard input, and reports those
 * that cannot be answered. */
#ifndef QUERY_CLI_MATRIX_BATCH_H
#define QUERY_CLI_MATRIX_BATCH_H

#include "query/cli/session.h"

struct question {
    mtb_position position;
    uint64_t input_line; /* 0 for an argument */
};

/* Prints one answer, or else nothing, and leaves a message in session->error. */
typedef mtb_status answer_fn(struct session *session, const struct question *question);

/* Each argument is a position, and "-" is one for each line of standard input. */
enum exit_code answer_each(struct session *session, answer_fn *answer);

/* The one argument is a position, and "-" is all of standard input. */
enum exit_code answer_one(struct session *session, answer_fn *answer);

/* Opens a JSON object, with the input line if there is one. */
void put_json_start(const struct question *question);

/* A TSV row's first column. */
void put_tsv_start(const struct question *question);

#endif
