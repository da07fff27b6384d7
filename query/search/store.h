/* Where a search keeps the bounds that it proves. The early plies of the generator's search go in
 * its ledger, and all else in the transposition table. Threads also share large nodes in the
 * commons. */
#pragma once

#include "query/search/search.h"

static inline struct ledger *ledger_for(const struct search *search, int ply)
{
    struct ledger *ledger = search->options.ledger;
    return ledger && ply <= ledger->last_ply ? ledger : NULL;
}

/* What is remembered of the node's value for its mover. */
static inline struct bounds recall(struct search *search, const struct node *node, uint64_t index)
{
    struct ledger *ledger = ledger_for(search, node->ply);
    uint64_t key = tt_key(search->geometry.board, node->empties, index);
    struct bounds known =
        ledger ? ledger_find(ledger, node->ply, index) : tt_probe(&search->tt, key);
    if (search->options.commons && node->empties >= COMMONS_EMPTIES)
        known = commons_meet(search->options.commons, key, known, false);
    return bounds_for_mover(known, node->ply);
}

static inline void remember(struct search *search, const struct node *node, uint64_t index,
                            struct bounds known)
{
    struct ledger *ledger = ledger_for(search, node->ply);
    known = bounds_for_mover(known, node->ply);
    uint64_t key = tt_key(search->geometry.board, node->empties, index);
    if (search->options.commons && node->empties >= COMMONS_EMPTIES)
        known = commons_meet(search->options.commons, key, known, true);
    if (ledger)
        search->status = ledger_record(ledger, node->ply, index, known, search->error);
    else
        tt_store(&search->tt, key, known);
}
