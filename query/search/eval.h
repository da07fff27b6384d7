/* Static evaluation: which moves to try first, and how a node is likely to end. They all come from
 * the mean value, for the mover, of a random fill. Floats only guide: every answer comes from whole
 * numbers. */
#pragma once

#include "query/search/movepick.h"

/* A cell's slope is what one more in it would add to the mean. */
struct eval {
    float mean;
    float gain;      /* about what the greedy move adds to the mean */
    unsigned greedy; /* the largest number at the most slope, or the smallest at the least */
    /* For each empty cell in turn, its slope times 16 plus the cell, so that no two are equal. A
     * slope is a product of seven numbers at most, which needs 26 bits. */
    int32_t slopes[MTB_MAX_CELLS];
};

void eval_init(struct eval *eval, const struct geometry *geometry, const struct node *node);

/* A guess at the value: a player keeps only part of a greedy move's gain. */
static inline float eval_value(const struct eval *eval)
{
    return eval->mean + 0.4F * eval->gain;
}

static inline int slope_cell(int32_t slope)
{
    return slope & (MTB_MAX_CELLS - 1);
}

/* Lists the moves of the set, rated by a weighted mean after each. */
void rate_moves(const struct geometry *geometry, const struct node *node,
                const struct move_set *set, struct move_list *list);
