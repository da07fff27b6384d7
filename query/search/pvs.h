/* Walks the game tree. */
#pragma once

#include "query/search/search.h"

static inline int32_t clamp(int32_t value, int32_t alpha, int32_t beta)
{
    return value < alpha ? alpha : value > beta ? beta : value;
}

/* Whether the bounds leave nothing to search for. If so the answer is the lower one, clamped. */
static inline bool bounds_decide(struct bounds known, int32_t alpha, int32_t beta)
{
    return known.lower >= beta || known.upper <= alpha || known.lower == known.upper;
}

/* The node's value for its mover, clamped to [alpha, beta]. The search's tablebase must be set. */
int32_t pvs(struct search *search, const struct node *node, int32_t alpha, int32_t beta);
