/* On the larger oblong boards, the long lines' products dwarf the short lines'. The long game
 * scores only the long lines. It is far smaller, since only the set of numbers in each line
 * matters, and either player can follow its strategy in any cell of the chosen line. So a node's
 * value is the long game's, give or take what the short lines can total, and that rules out nearly
 * every move. */
#pragma once

#include "query/search/eval.h"
#include "query/search/poll.h"

/* The long game's value, for the mover, of every position that can follow one base position. An
 * index has a digit for each number that the base leaves unused: 0, or its long line counted
 * from 1. One search owns it. While `board` is set, every value is final. */
struct long_game {
    mtb_board board;                     /* 0x0 until it is solved */
    uint8_t digit_of[MTB_MAX_CELLS + 1]; /* by number: its digit in the base */
    uint32_t
        place_of[MTB_MAX_CELLS + 1]; /* by number: its digit's weight, or 0 if the base has it */
    int32_t *values;
    uint64_t bytes;
};

static inline int long_line_digit(const struct geometry *geometry, int cell)
{
    const uint8_t *line_of = geometry->first_long == 0 ? geometry->row_of : geometry->col_of;
    return line_of[cell] - geometry->first_long + 1;
}

/* What the values take, from a base with that many empty cells; 0 if the board has no long game. */
uint64_t long_game_bytes(const struct geometry *geometry, int empties);

/* Whether the node can follow the base. */
bool long_game_covers(const struct long_game *game, const struct geometry *geometry,
                      const struct node *node);

/* False when out of memory. If the poll stops it, the game covers nothing. */
bool long_game_solve(struct long_game *game, const struct geometry *geometry,
                     const struct node *base, struct poll poll);

void long_game_clear(struct long_game *game);

/* Bounds on the margin of every way to fill the board, which need nothing solved. On a board with a
 * long game they show that the long lines win. */
struct bounds bounds_of_any_fill(const struct geometry *geometry, const struct node *node);

/* Bounds on a covered node's value for its mover. */
struct bounds long_game_bounds(const struct long_game *game, const struct geometry *geometry,
                               const struct node *node);

/* Lists the moves in those cells that may be worth more than `alpha`, from a covered node. */
void long_game_rate(const struct long_game *game, const struct geometry *geometry,
                    const struct node *node, const struct means *means, uint32_t cells,
                    int32_t alpha, struct move_list *list);
