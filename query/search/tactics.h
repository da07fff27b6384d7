/* The search's inner loops. The build compiles tactics.c for each instruction set. */
#ifndef QUERY_SEARCH_TACTICS_H
#define QUERY_SEARCH_TACTICS_H

#include "query/search/fills.h"
#include "query/search/node.h"

/* Moves with the mean value, for the mover, of a random fill after each. The low eight bits of each
 * float hold the move, so picking the best is one maximum. */
struct move_list {
    int count; /* whole vectors, padded with NO_MOVE */
    float keys[MTB_MAX_CELLS * MTB_MAX_CELLS];
};

#define NO_MOVE (-1e30F)

static inline unsigned key_move(float key)
{
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits & 0xFF;
}

/* For each cell, the ranks of the numbers that are worth trying there. */
struct move_set {
    uint16_t ranks[MTB_MAX_CELLS];
};

/* A goal is a value that the mover wants to reach or pass. Floats only guide: every answer comes
 * from whole numbers. */
struct tactics {
    void (*rate_moves)(const struct geometry *, const struct node *, const struct move_set *,
                       struct move_list *);
    /* Removes and returns the best key; NO_MOVE when none is left. */
    float (*take_best)(struct move_list *);
    /* Strikes out moves that pairing stops short of the goal. False if none is left. */
    bool (*strike_moves)(const struct geometry *, const struct node *, const struct pairing *,
                         int32_t goal, struct move_set *);
    /* Whether the mover reaches the goal, with ENDGAME_EMPTIES cells empty. */
    bool (*endgame_reaches)(const struct geometry *, const struct node *, const struct endgame *,
                            int32_t goal);
};

extern const struct tactics tactics_portable;
/* Needs AVX2 and BMI2, and scores below 65,535. */
extern const struct tactics tactics_avx2;

#endif
