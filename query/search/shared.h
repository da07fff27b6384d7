/* Bounds that the searches of several threads share, beside each one's own transposition table.
 *
 * Whoever starts the threads owns the store, and makes this the first member of its own structure.
 * Every thread may call the functions at any time. Bounds are on margins, and are always true. */
#pragma once

#include "query/search/node.h"

struct shared_store {
    int last_ply;     /* it is for the nodes up to this ply */
    bool is_lossless; /* so the transposition table need not keep those too */

    /* NO_BOUNDS if it knows nothing of the position with that index. */
    struct bounds (*probe)(struct shared_store *, int ply, uint64_t index);
    mtb_status (*store)(struct shared_store *, int ply, uint64_t index, struct bounds, mtb_error *);

    /* Marks whether a thread is searching the position, and returns the old mark. With this,
     * threads can search one node together: see abdada.h. It may be NULL. */
    bool (*mark_busy)(struct shared_store *, int ply, uint64_t index, bool busy);
};

static inline bool shared_holds(const struct shared_store *shared, int ply)
{
    return shared && ply <= shared->last_ply;
}
