/* Gives a command one board at a time, and reports the positions that cannot be answered. */
#pragma once

#include "query/cli/session.h"

/* Where a position came from. Both count from 1, and are 0 if they go unsaid. */
struct origin {
    uint64_t input_line;
    int argument;
};

/* Answers about the result's position, and prints that. If it leaves a failure in the result, and
 * returns false, that is still to be reported. */
typedef bool board_fn(struct session *session, mtb_result *result);

/* Each argument is a position, and "-" is one for all of standard input. */
enum exit_code answer_boards(struct session *session, board_fn *answer);

/* Reads the one argument as a position, and for "-" all of standard input, and gives the points of
 * its handicap. Reports any failure. */
enum exit_code read_single_position(struct session *session, mtb_position *position,
                                    int32_t *handicap);

/* Reports the failure of one position, and returns the exit code. */
enum exit_code report_at(struct session *session, struct origin origin, const mtb_result *failure);

/* Whether the rest of the positions are given up after such a failure. */
bool ends_batch(enum exit_code code);

/* Writes the arguments with spaces between them. If one has a comment, which must end with it, each
 * gets a line. False if they do not fit. */
bool join_operands(const struct session *session, char *text, size_t size);

/* True, with a message, if the arguments are the pieces of one position. */
bool lacks_quotes(struct session *session);

/* From the first two operands. */
mtb_status read_board_and_ply(struct session *session, mtb_board *board, int *ply);

/* From the third: how many of some things. */
mtb_status read_count(struct session *session, const char *things, int64_t most, uint64_t *count);
