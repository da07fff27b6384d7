/* Hands out a node's moves, the likeliest first. */
#pragma once

#include "query/search/node.h"

enum {
    KILLERS = 3,
    NO_MOVE = -1,
    MOVE_BITS = 0xFF,
    RATING_LANES = 8 /* each cell's ratings are padded to a multiple of this */
};

#define UNLISTED (-1e30F) /* the rating of a move that is not in the list */

/* Rated moves. The low eight bits of each rating hold its move, so the best is one maximum. */
struct move_list {
    struct move_set set; /* those that are left */
    int count;
    uint8_t start[MTB_MAX_CELLS]; /* of each empty cell's ratings, which go by pick */
    float ratings[MTB_MAX_CELLS * MTB_MAX_CELLS];
};

/* Adds to the rating of a move that is listed. */
void promote_move(struct move_list *list, unsigned move, float bonus);

/* What outlasts a node. A killer is a move that lately did better than a node's first choice. Where
 * the rating misjudges one position, it tends to misjudge its siblings in the same way. Moves are
 * kept by cell and number, since a pick differs from node to node. They are only hints, so nothing
 * resets them. */
struct ordering {
    struct placing {
        uint8_t cell, number;
    } killers[MTB_MAX_CELLS + 1][KILLERS]; /* by empty cells, the latest first */
    uint64_t shuffle;                      /* if not 0, the seed of another order */
};

/* One visit to a node. `taken` counts the calls of movepick_next. */
struct movepick {
    struct ordering *ordering;
    const struct node *node;
    int taken;
    uint32_t cells_left;   /* any other has no move in the list */
    struct move_list list; /* for the caller to fill */
};

static inline void movepick_init(struct movepick *movepick, struct ordering *ordering,
                                 const struct node *node)
{
    movepick->ordering = ordering;
    movepick->node = node;
    movepick->taken = 0;
    movepick->cells_left = node->empty;
}

/* NO_MOVE when none is left. */
int movepick_next(struct movepick *movepick);

/* Tells it that the move just taken did better than those before. */
void movepick_update_killers(struct movepick *movepick, unsigned move);
