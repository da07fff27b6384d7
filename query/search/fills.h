/* Lists of fills: ways to put the unused numbers into the empty cells, laid out for vectors.
 *
 * A fill gives each slot (an empty cell, in whatever order the caller likes) the rank of a number.
 * It knows nothing of the board, so one list serves every position with that many empty cells. */
#ifndef QUERY_SEARCH_FILLS_H
#define QUERY_SEARCH_FILLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BATCH = 64, /* fills that are scored together */
    ENDGAME_EMPTIES = 5,
    MAX_PAIRING_EMPTIES = 10, /* longer lists cost more to score than they save */
};

/* Every fill that can arise when the player who is not to move answers by a fixed rule: to a move
 * in one slot of a pair (0 and 1, 2 and 3, ...), with the mirror number (the largest for the
 * smallest, ...) in the other. That is 384 of the 40,320 fills of eight cells. If the mover misses
 * a goal in every fill that can follow some move, then that move cannot reach the goal. */
struct pairing {
    size_t batches; /* repeats pad the last one */
    size_t moves;   /* slots squared, rounded up to whole vectors; a move is slot * slots + rank */
    uint8_t *ranks; /* [batch][slot][fill] */
    uint64_t *follows; /* [batch][move]: the fills that can follow that first move */
};

/* False when out of memory. */
bool pairing_init(struct pairing *pairing, int slots);
void pairing_free(struct pairing *pairing);

/* Five empty cells are solved from one bit for each of their 120 fills. */
struct endgame {
    uint8_t ranks[2][ENDGAME_EMPTIES][BATCH]; /* the even fills and the odd, in lexical order */
    /* The twelve fills of each parity that each move leaves. Taken in order, they are the fills
     * of the four cells that remain, in lexical order: of the other parity if the move is odd. */
    uint64_t leaves[ENDGAME_EMPTIES * ENDGAME_EMPTIES][2];
    /* With four cells empty, the mover wins if some move leaves only wins among the fills of one
     * parity. This says so for each set of the twelve even, or odd, fills that the mover loses. */
    uint8_t mover_wins[2][1 << 12];
};

void endgame_init(struct endgame *endgame);

#endif
