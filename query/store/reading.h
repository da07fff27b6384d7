/* Which plies are worth reading. A probe that misses the cache decodes a whole block, which takes
 * longer than working out a late ply. The rule never looks at what a cache holds, so an answer's
 * source is the same on any number of threads. The generator writes these plies in short blocks. */
#pragma once

#include "format/header.h"

enum {
    LARGE_CELLS = 12 /* every table of a smaller board fits in the cache */
};

/* What a probe would spare. */
enum need {
    /* A test of whether a margin reaches some goal: for a winner, or for each of many moves. */
    NEED_TEST,
    /* The search for one position's whole margin, which costs several tests. */
    NEED_MARGIN
};

/* Ply 6 is the last that fits in the cache beside the others. On 3x4 and 4x3, a test beats even
 * that. With nine cells empty, a test costs more than a block. `make bench PARTS=tables` holds
 * these limits to the shipped tables. */
static inline bool reading_pays(mtb_board board, int ply, enum need need)
{
    int cells = board_cells(board);
    if (cells < LARGE_CELLS)
        return true;
    int tested = cells == LARGE_CELLS && board.rows > 2 && board.cols > 2 ? 5 : 6;
    return ply - (need == NEED_MARGIN) <= (cells - 9 > tested ? cells - 9 : tested);
}
