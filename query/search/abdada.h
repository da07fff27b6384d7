/* ABDADA's deferred moves, by which several threads search one node. All of them take its first
 * move together. After that, a move that another thread is busy with is put off to the end, when
 * its value is likely to be in the shared store. */
#pragma once

#include "query/search/search.h"

/* One thread's visit to one node. It has at most one child marked as busy. */
struct abdada {
    int deferred, resumed; /* how many moves */
    bool has_marked;
    uint64_t marked; /* the child's index */
    uint8_t moves[MTB_MAX_MOVES];
};

/* False if the node is for one thread alone. */
static inline bool abdada_begin(const struct search *search, struct abdada *abdada,
                                const struct node *node)
{
    abdada->marked = abdada->deferred = abdada->resumed = 0;
    abdada->has_marked = false;
    const struct shared_store *shared = search->question.shared;
    return shared_holds(shared, node->ply + 1) && shared->mark_busy;
}

/* The next move to search, or NO_MOVE. That also comes once other threads have decided the node,
 * and `alpha` is then its value. */
int abdada_next(struct search *search, struct abdada *abdada, struct movepick *movepick,
                int32_t *alpha, int32_t beta);

/* After the search of that move. */
void abdada_finish(struct search *search, const struct abdada *abdada, const struct node *child);
