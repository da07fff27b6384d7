/* The search's inner loops, for one instruction set and one kind of board. */
#pragma once

#include "query/search/fills.h"
#include "query/search/node.h"

/* A node, and a value that its mover wants to reach or pass. */
struct goal_test {
    const struct geometry *geometry;
    const struct node *node;
    int32_t goal;
};

struct scorer {
    /* The first moves that can reach the goal against a pairing, whose slots are those cells. If
     * the mover wins more than `hopeless` of the first batch, that is every move. */
    slot_moves (*surviving_moves)(const struct goal_test *, const struct pairing *,
                                  const uint8_t *cells, int hopeless);
    /* Whether the mover reaches the goal, with ENDGAME_EMPTIES cells empty. */
    bool (*wins_endgame)(const struct goal_test *, const struct endgame *);
};

/* From the slowest to the fastest. */
enum vectors {
    PLAIN_VECTORS, /* whatever the compiler makes of them */
    VECTORS_128,   /* SSSE3, NEON or WebAssembly's */
    VECTORS_256,   /* AVX2 */
    VECTORS_512,   /* AVX-512, with its instructions for bytes and words */
};

/* The fastest that this processor has. */
enum vectors vectors_available(void);

/* Those vectors must be available. */
const struct scorer *scorer_for(const struct geometry *geometry, enum vectors vectors);
