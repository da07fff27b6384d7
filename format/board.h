/* The rules of the matrix game: which boards exist, and how a full one is scored. */
#pragma once

#include <stdbool.h>

#include "format/types.h"

enum {
    MAX_LINES = 10 /* rows plus columns peaks on 2x8 */
};

static inline int board_cells(mtb_board board)
{
    return board.rows * board.cols;
}

static inline bool board_is_valid(mtb_board board)
{
    return board.rows >= 1 && board.rows <= MTB_MAX_SIDE && board.cols >= 1 &&
           board.cols <= MTB_MAX_SIDE && board_cells(board) <= MTB_MAX_CELLS;
}

static inline bool board_equal(mtb_board a, mtb_board b)
{
    return a.rows == b.rows && a.cols == b.cols;
}

static inline bool first_player_moves(int ply)
{
    return ply % 2 == 0;
}

/* Whether the player who moves at `ply` would rather have margin `a` than `b`. */
static inline bool mover_prefers(int ply, int32_t a, int32_t b)
{
    return first_player_moves(ply) ? a > b : a < b;
}

/* The highest score that either player can reach. It peaks at 518,958,720, on 2x8, so a score, a
 * margin and the sum of two margins all fit in 32 bits. */
int32_t board_max_score(mtb_board board);

/* The bytes of one stored margin: 2 where every margin fits, else 4. */
int board_value_width(mtb_board board);

/* The sums of the row products and of the column products of a full board. */
void board_scores(const mtb_position *full, int32_t *first, int32_t *second);
