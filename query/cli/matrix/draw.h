/* Boards and outcomes, for people. */
#pragma once

#include "base/cli/numbers.h"
#include "query/mtb.h"

enum {
    LABEL_WIDTH = 3 /* "r1 " */
};

/* "first" or "second"; NULL on a full board. */
const char *side_to_move(const mtb_position *position);

/* "first", "second" or "draw". */
const char *winner_name(int32_t margin);

/* "r3c1=5". */
struct number_text move_text(mtb_move move);

/* "the first player wins by 40, 406 to 366", with no scores if there are none. */
void put_outcome(const mtb_answer *answer);

/* A line: who moves, and the outcome. */
void put_verdict(const mtb_position *position, const mtb_answer *answer, bool winner_only);

/* The board with its row and column numbers, and with the products of the lines so far. */
void draw_board(const mtb_position *position);

/* The same, with a character in place of the dot in each empty cell that has one in `marks`. */
void draw_marked_board(const mtb_position *position, const char marks[MTB_MAX_CELLS]);

/* Sets the terminal's style from an SGR code, if there is colour. */
void set_style(const char *style);

/* In the winner's colour, with its sign. Returns the characters printed. */
int put_margin(int32_t margin, int width);

int digits_of(int32_t number);

/* A board's frame, for columns of those widths. */
void put_column_labels(int cols, const int *widths);
void put_rule(int cols, const int *widths);
