/* Proofs that score lists of fills, and search nothing. A goal is a value that the mover wants to
 * reach or pass. */
#pragma once

#include "query/search/eval.h"
#include "query/search/scorer.h"

/* The lists are made when first needed. */
struct shortcuts {
    const struct scorer *scorer;
    struct endgame *endgame;
    struct pairing pairings[MAX_PAIRING_EMPTIES + 1][REPLIES];
};

void shortcuts_clear(struct shortcuts *shortcuts);

enum verdict {
    MISSES,
    REACHES,
    UNDECIDED,
    NO_MEMORY
};

/* Prunes each move that misses the goal if the opponent then follows a pairing. It MISSES if none
 * is left. */
enum verdict prune_by_pairing(struct shortcuts *shortcuts, const struct geometry *geometry,
                              const struct node *node, const struct eval *eval, int32_t goal,
                              struct move_set *set);

/* Whether the mover reaches the goal, with ENDGAME_EMPTIES cells empty. */
enum verdict endgame_verdict(struct shortcuts *shortcuts, const struct geometry *geometry,
                             const struct node *node, int32_t goal);
