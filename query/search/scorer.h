/* The search's inner loops, for one instruction set and one width of score. */
#pragma once

#include "query/search/fills.h"
#include "query/search/node.h"

/* A node, its empty cells numbered as slots, and a value that its mover wants to reach or pass. */
struct goal_test {
    const struct geometry *geometry;
    const struct node *node;
    int32_t goal;
    uint8_t slot_of[MTB_MAX_CELLS];
};

struct scorer {
    int lane_bytes;
    /* Bit f says whether the mover reaches the goal in fill f of a batch. */
    uint64_t (*fills_won)(const struct goal_test *, const uint8_t *shuffles);
    /* The moves to which every answer leaves one of the endgame's fills that are given. */
    uint32_t (*safe_moves)(const struct endgame *, uint64_t fills);
};

/* From the slowest to the fastest. */
enum vectors {
    PLAIN_VECTORS, /* whatever the compiler makes of them */
    VECTORS_128,   /* SSSE3, NEON or WebAssembly's */
    VECTORS_256,   /* AVX2 */
};

/* The fastest that this processor has. */
enum vectors vectors_available(void);

/* Those vectors must be available. */
const struct scorer *scorer_for(mtb_board board, enum vectors vectors);
