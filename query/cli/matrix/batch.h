/* Feeds a command many positions or games, from its arguments and from standard input. */
#pragma once

#include "query/cli/session.h"

/* Prints an answer, and under --tsv also the row of a failure. `input_line` is 0 for an argument.
 */
typedef void print_fn(struct session *session, uint64_t input_line, const mtb_result *result);

/* Each argument is a position, and "-" is one for each line of standard input. If `question` is
 * NULL, nothing is asked, and each result has only its position. */
enum exit_code answer_each(struct session *session, const mtb_question *question, print_fn *print);

/* The arguments are one game, or "-" is one for each line of standard input. */
enum exit_code answer_games(struct session *session, print_fn *print);
