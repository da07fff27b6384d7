/* The minimal perfect index of a ply.
 *
 * All numbers on a board differ, so a position is two independent things: its subset (which
 * numbers are placed) and its shape (their cells in ascending order of number, with rows and
 * columns renamed in order of first appearance). Two positions are equal up to row and column
 * swaps exactly when both match, so shape_index * subsets + subset_index has no holes and needs no
 * sorting. */
#pragma once

#include "format/board.h"

/* A spot names a cell as row * 8 + col, whatever the board. */
static inline int spot_at(int row, int col)
{
    return row * MTB_MAX_SIDE + col;
}

static inline int spot_row(unsigned spot)
{
    return (int)(spot / MTB_MAX_SIDE);
}

static inline int spot_col(unsigned spot)
{
    return (int)(spot % MTB_MAX_SIDE);
}

/* A position turned inside out: where each number is. */
struct placement {
    int ply;
    uint32_t subset;                    /* bit n - 1 is set when number n is placed */
    uint8_t spot_of[MTB_MAX_CELLS + 1]; /* by number */
};

/* False when the position is illegal: a board that is not allowed, or a number too large or
 * repeated. */
bool placement_of(const mtb_position *position, struct placement *placement);

/* (rows + 2) * (cols + 2) peaks on 2x8. */
enum {
    INDEX_STATES = 40
};

struct ply_index {
    mtb_board board;
    int ply;
    uint64_t shapes, subsets, positions;
    uint16_t choose[MTB_MAX_CELLS + 1][MTB_MAX_CELLS + 2];
    /* ways[i][r * (cols + 2) + c]: how many ways there are to finish a shape whose first i cells
     * opened r rows and c columns. Zero past the board's edge. */
    uint64_t ways[MTB_MAX_CELLS + 1][INDEX_STATES];
};

void index_init(struct ply_index *index, mtb_board board, int ply);

/* The number of positions of a ply, for callers that need no more of its index. */
uint64_t ply_positions(mtb_board board, int ply);

uint64_t index_of(const struct ply_index *index, const struct placement *placement);

/* The canonical position at an index below index->positions. */
void position_at(const struct ply_index *index, uint64_t which, mtb_position *position);

/* The position that has that shape and that subset. */
void position_with(const struct ply_index *index, const uint8_t *spots, uint32_t subset,
                   mtb_position *position);

/* The index of the shape of `ply` spots, whose rows and columns need not be renamed yet. */
uint64_t shape_index(const struct ply_index *index, const uint8_t *spots);
void shape_at(const struct ply_index *index, uint64_t which, uint8_t *spots);

/* Puts a spot before each of `ply - 1` spots in turn, and then after them all. Gives the index of
 * each of those `ply` shapes. */
void shape_insertions(const struct ply_index *index, const uint8_t *spots, unsigned spot,
                      uint64_t shapes[MTB_MAX_CELLS]);

/* Subsets are numbered in ascending order of their bit masks. */
uint32_t subset_index(const struct ply_index *index, uint32_t subset);
uint32_t subset_at(const struct ply_index *index, uint32_t which);
