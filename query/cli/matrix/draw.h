/* Boards and outcomes, for people. */
#ifndef QUERY_CLI_MATRIX_DRAW_H
#define QUERY_CLI_MATRIX_DRAW_H

#include "query/mtb.h"
#include "query/shell/numbers.h"

/* "r3c1=5". */
struct number_text move_text(mtb_move move);

/* "the first player wins by 40, 406 to 366", with no scores if there are none. */
void put_outcome(const mtb_answer *answer);

/* The board with its row and column numbers, and with the products of the lines so far. */
void draw_board(const mtb_position *position);

/* The board, with the margin of each move inside its cell. `moves` are best first. */
void draw_moves(const mtb_position *position, const mtb_answer *moves, size_t count);

/* The moves in order, with those of one outcome together. */
void list_moves(const mtb_answer *moves, size_t count);

#endif
