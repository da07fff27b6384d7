/* Feeds a command its positions, from its arguments and from standard input, and reports those
 * that cannot be answered. */
#pragma once

#include "query/cli/session.h"

/* Prints an answer. `input_line` is 0 for an argument. */
typedef void print_fn(struct session *session, uint64_t input_line, const mtb_result *result);

/* Each argument is a position, and "-" is one for each line of standard input. If `question` is
 * NULL, nothing is asked, and each result has only its position. */
enum exit_code answer_each(struct session *session, const mtb_question *question, print_fn *print);

/* Answers about the result's position, and prints that. If it leaves a failure in the result, and
 * returns false, that is still to be reported. */
typedef bool board_fn(struct session *session, mtb_result *result);

/* Each argument is a position, and "-" is one for all of standard input. */
enum exit_code answer_boards(struct session *session, board_fn *answer);

/* Reads the one argument as a position, and for "-" all of standard input. Reports any failure. */
enum exit_code read_only_position(struct session *session, mtb_position *position);

/* Reports the failure of a command's one position, and returns the exit code. */
enum exit_code report_result(struct session *session, const mtb_result *failure);
