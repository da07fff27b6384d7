/* What is proved of a value: a lower and an upper bound, both included. */
#pragma once

#include "format/board.h"

struct bounds {
    int32_t lower, upper;
};

#define NO_BOUNDS ((struct bounds){-INT32_MAX, INT32_MAX})

static inline struct bounds bounds_meet(struct bounds a, struct bounds b)
{
    return (struct bounds){a.lower > b.lower ? a.lower : b.lower,
                           a.upper < b.upper ? a.upper : b.upper};
}

/* Converts between margins and the mover's values, either way. */
static inline struct bounds bounds_for_mover(struct bounds bounds, int ply)
{
    return first_player_moves(ply) ? bounds : (struct bounds){-bounds.upper, -bounds.lower};
}

/* Whether they leave nothing to search for in a window. If so, the result is the lower, clamped. */
static inline bool bounds_decide(struct bounds known, int32_t alpha, int32_t beta)
{
    return known.lower >= beta || known.upper <= alpha || known.lower == known.upper;
}

static inline int32_t clamp(int32_t value, int32_t alpha, int32_t beta)
{
    return value < alpha ? alpha : value > beta ? beta : value;
}
