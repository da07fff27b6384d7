/* Lists of fills: ways to put the unused numbers into the empty cells, laid out for vectors.
 *
 * A fill gives each slot (an empty cell, in whatever order the caller likes) the pick of a number.
 * It knows nothing of the board, so one list serves every position with that many empty cells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BATCH = 64, /* fills that are scored together */
    SHUFFLE_BYTES = 16,
    ENDGAME_EMPTIES = 5,
    MAX_PAIRING_EMPTIES = 10, /* longer lists cost more to score than they save */
};

/* A batch has a lane for each fill in each slot, holding the byte shuffle that fetches its number.
 * The lanes come in runs of BATCH bytes, and fill f is in run f % lane_bytes, so that byte f of
 * some run belongs to fill f whatever the width of a vector. */
static inline size_t batch_bytes(int slots, int lane_bytes)
{
    return (size_t)(slots * lane_bytes) * BATCH;
}

/* Where one shuffle spans all the numbers as whole lanes, it fetches those. Else it fetches
 * bytes. */
static inline bool fetches_lanes(int slots, int lane_bytes)
{
    return slots * lane_bytes <= SHUFFLE_BYTES;
}

/* How the player who is not to move answers a number. */
enum reply {
    MIRROR,    /* the largest for the smallest, and so on inwards */
    NEIGHBOUR, /* the second smallest for the smallest, the fourth for the third, ... */
    REPLIES
};

/* Bit slot * slots + pick stands for that move. */
__extension__ typedef unsigned __int128 slot_moves;

/* Every fill that can arise when the player who is not to move answers by a fixed rule: to a move
 * in one slot of a pair (0 and 1, 2 and 3, ...), with the reply in the other. That is 384 of the
 * 40,320 fills of eight cells. If the mover misses a goal in every fill that can follow some move,
 * then that move cannot reach the goal. */
struct pairing {
    size_t batches; /* repeats pad the last one */
    uint8_t *shuffles;
    slot_moves *follows; /* by fill: the first moves that it can follow */
};

/* False when out of memory. */
bool pairing_init(struct pairing *pairing, int slots, enum reply reply, int lane_bytes);
void pairing_free(struct pairing *pairing);

enum {
    ENDGAME_FILLS = 60,
    ENDGAME_MOVE_BYTES = 32,
};

/* Five empty cells are solved from one bit for each fill. With three empty, the mover reaches a
 * goal just when an even fill and an odd fill both do (see node_closed_form). So with five, a move
 * reaches it when each of the 16 answers leaves a winning fill of each parity. */
struct endgame {
    /* The even fills. With their last two slots exchanged, they are the odd ones. */
    _Alignas(BATCH) uint8_t shuffles[ENDGAME_EMPTIES * sizeof(int32_t) * BATCH];
    /* For each four fills, and each set of them: the answers to each move that leave one of the
     * set. A move is slot * 5 + pick, and its 16 answers are the bits of two bytes. */
    uint8_t answers[ENDGAME_FILLS / 4][16][2][ENDGAME_MOVE_BYTES];
};

void endgame_init(struct endgame *endgame, int lane_bytes);
