/* Static evaluation: which moves to try first, and how a node is likely to end. They all come from
 * the mean value, for the mover, of a random fill. They only guide, and no answer depends on them.
 */
#pragma once

#include "query/search/means.h"
#include "query/search/movepick.h"

/* A cell's slope is what one more in it would add to the mean. */
struct eval {
    int32_t value;   /* a guess */
    unsigned greedy; /* the largest number at the most slope, or the smallest at the least */
    /* For each empty cell in turn, its slope times 16 plus the cell, so that no two are equal. A
     * slope is a product of seven numbers at most, which needs 26 bits. */
    int32_t slopes[MTB_MAX_CELLS];
};

void eval_init(struct eval *eval, const struct geometry *geometry, const struct node *node,
               const struct means *means);

static inline int slope_cell(int32_t slope)
{
    return slope & (MTB_MAX_CELLS - 1);
}

/* Rates the moves of the list's set, by a weighted mean after each. */
void rate_moves(const struct geometry *geometry, const struct node *node, const struct means *means,
                struct move_list *list);
