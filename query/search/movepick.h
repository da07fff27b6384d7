/* Hands out a node's moves, the likeliest first. */
#pragma once

#include "query/search/eval.h"

enum {
    KILLERS = 3
};

/* What outlasts a node. A killer is a move that lately did better than a node's first choice. Where
 * the rating misjudges one position, it tends to misjudge its siblings in the same way. */
struct habits {
    struct killer {
        uint8_t cell, number;
    } killers[MTB_MAX_CELLS + 1][KILLERS];       /* by empty cells, the latest first */
    struct killer favourites[MTB_MAX_CELLS + 1]; /* by empty cells: the latest best move */
    uint64_t shuffle;                            /* if not 0, the seed of another order */
};

struct picker {
    struct habits *habits;
    const struct node *node;
    int taken;
    struct move_list list; /* for the caller to fill */
};

static inline void picker_init(struct picker *picker, struct habits *habits,
                               const struct node *node)
{
    picker->habits = habits;
    picker->node = node;
    picker->taken = 0;
}

/* NO_MOVE when none is left. */
int picker_next(struct picker *picker);

/* Tells it that the move just taken did better than those before. */
void picker_praise(struct picker *picker, unsigned move);
