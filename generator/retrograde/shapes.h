/* Steps through the shapes of a ply in order of index, for a few instructions each. */
#pragma once

#include "format/index.h"

struct shape_cursor {
    int ply;
    uint64_t board; /* sets of spots are bit masks */
    uint8_t spots[MTB_MAX_CELLS];
    /* Before step i: the spots taken, and those in an opened row and column or the next ones. */
    uint64_t taken[MTB_MAX_CELLS + 1], reach[MTB_MAX_CELLS + 1];
};

static inline uint64_t spots_of_rectangle(int rows, int cols)
{
    return (UINT64_C(0x0101010101010101) >> (64 - 8 * rows)) * ((1U << cols) - 1);
}

static inline void shape_cursor_set(struct shape_cursor *cursor, int i, unsigned spot)
{
    /* The far corner of the reach is its highest spot. */
    unsigned corner = 63U - (unsigned)__builtin_clzll(cursor->reach[i]);
    uint64_t reach = cursor->reach[i];
    reach |= (reach << 8) & -(uint64_t)(spot_row(spot) == spot_row(corner));
    reach |= (reach << 1) & -(uint64_t)(spot_col(spot) == spot_col(corner));
    cursor->spots[i] = (uint8_t)spot;
    cursor->reach[i + 1] = reach & cursor->board;
    cursor->taken[i + 1] = cursor->taken[i] | UINT64_C(1) << spot;
}

static inline void shape_cursor_seek(struct shape_cursor *cursor, const struct ply_index *index,
                                     uint64_t shape)
{
    *cursor = (struct shape_cursor){
        .ply = index->ply,
        .board = spots_of_rectangle(index->board.rows, index->board.cols),
        .reach = {1},
    };
    shape_at(index, shape, cursor->spots);
    for (int i = 0; i < index->ply; i++)
        shape_cursor_set(cursor, i, cursor->spots[i]);
}

/* Moves to the next shape, or stays put on the last one. Returns the first step that changed. */
static inline int shape_cursor_next(struct shape_cursor *cursor)
{
    int i = cursor->ply;
    uint64_t options = 0;
    while (!options) {
        if (--i < 0)
            return cursor->ply;
        options = cursor->reach[i] & ~cursor->taken[i] & (~UINT64_C(1) << cursor->spots[i]);
    }
    int changed = i;
    for (; i < cursor->ply; i++, options = cursor->reach[i] & ~cursor->taken[i])
        shape_cursor_set(cursor, i, (unsigned)__builtin_ctzll(options));
    return changed;
}

static inline uint64_t shape_cursor_empty_spots(const struct shape_cursor *cursor)
{
    return cursor->board & ~cursor->taken[cursor->ply];
}
