/* Lists of fills: ways to put the unused numbers into the empty cells, laid out for vectors.
 *
 * A fill gives each slot (an empty cell, in whatever order the caller likes) the pick of a number.
 * It knows nothing of the board, so one list serves every position with that many empty cells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BATCH = 64,  /* fills that are scored together */
    PLACES = 16, /* in a node's list of numbers */
    ENDGAME_EMPTIES = 5,
    MAX_PAIRING_EMPTIES = 10, /* longer lists cost more to score than they save */
};

/* A row for each place in a node's list of numbers, with a byte for each fill. The byte is an index
 * into that list, for a shuffle. The first rows are the slots', and hold picks. Each later row
 * holds its own place throughout, and so serves a cell that is not empty. */
struct batch_of_fills {
    _Alignas(BATCH) uint8_t rows[PLACES][BATCH];
};

/* How the player who is not to move answers a number. */
enum reply {
    MIRROR,    /* the largest for the smallest, and so on inwards */
    NEIGHBOUR, /* the second smallest for the smallest, the fourth for the third, ... */
    REPLIES
};

/* Bit slot * slots + pick stands for that move. */
__extension__ typedef unsigned __int128 slot_moves;

/* Which fills of a batch can follow each of 64 first moves: a byte for each eight of them. */
struct follows {
    _Alignas(BATCH) uint8_t fills[BATCH / 8][BATCH];
};

/* Every fill that can arise when the player who is not to move answers by a fixed rule: to a move
 * in one slot of a pair (0 and 1, 2 and 3, ...), with the reply in the other. That is 384 of the
 * 40,320 fills of eight cells. If the mover misses a goal in every fill that can follow some move,
 * then that move cannot reach the goal. */
struct pairing {
    size_t batches; /* repeats pad the last one */
    struct batch_of_fills *fills;
    struct follows *follows[2]; /* by batch: for the first 64 moves, and for any more, or NULL */
};

/* False when out of memory. */
bool pairing_init(struct pairing *pairing, int slots, enum reply reply);
void pairing_free(struct pairing *pairing);

enum {
    ENDGAME_FILLS = 60,
    ENDGAME_MOVE_BYTES = 32,
};

/* Five empty cells are solved from one bit for each fill. With three empty, the mover reaches a
 * goal just when an even fill and an odd fill both do (see node_closed_form). So with five, a move
 * reaches it when each of the 16 answers leaves a winning fill of each parity. */
struct endgame {
    /* The even fills; and the odd ones, which are the same with their first two slots exchanged. */
    struct batch_of_fills fills[2];
    /* For each four fills, and each set of them: the answers to each move that leave one of the
     * set. A move is slot * 5 + pick, and its 16 answers are the bits of two bytes. */
    uint8_t answers[ENDGAME_FILLS / 4][16][2][ENDGAME_MOVE_BYTES];
};

void endgame_init(struct endgame *endgame);
