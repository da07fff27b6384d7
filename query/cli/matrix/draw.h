/* Boards and outcomes, for people. */
#pragma once

#include "base/cli/numbers.h"
#include "query/mtb.h"

enum {
    LABEL_WIDTH = 3 /* "r1 " */
};

/* How an answer is to be read. A handicap changes who is named the winner, and never a margin. */
struct terms {
    int32_t handicap;
    bool winner_only; /* the answer holds a winner, which counts the handicap, in place of a margin
                       */
};

/* "first" or "second"; NULL on a full board. */
const char *side_to_move(const mtb_position *position);

/* "first", "second" or "draw". */
const char *winner_name(int32_t margin, struct terms terms);

/* "r3c1=5". */
struct number_text move_text(mtb_move move);

/* "40 points given to the second player". */
void put_handicap(int32_t handicap);

/* "the first player wins by 40, 406 to 366", with no scores if there are none. */
void put_outcome(const mtb_answer *answer, struct terms terms);

/* A line: who moves, and the outcome. */
void put_verdict(const mtb_position *position, const mtb_answer *answer, struct terms terms);

/* The board with its row and column numbers, and with the products of the lines so far. Unless
 * `marks` is NULL, an empty cell that has a character there shows it in place of its dot. */
void draw_board(const mtb_position *position, const char marks[MTB_MAX_CELLS]);

/* A line with the unused numbers. */
void put_numbers_left(const mtb_position *position);

/* Sets the terminal's style from an SGR code, if there is colour. */
void set_style(const char *style);

/* In the winner's colour, with its sign. Returns the characters printed. */
int put_margin(int32_t margin, int32_t handicap, int width);

/* The SGR code for the side that a positive or a negative lead favours. */
const char *winner_style(int64_t lead);

int digits_of(int32_t number);

/* A board's frame, for columns of those widths. */
void put_column_labels(int cols, const int *widths);
void put_rule(int cols, const int *widths);
