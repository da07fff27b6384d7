#pragma once

#include "query/probe/team.h"
#include "query/search/search.h"
#include "query/store/cache.h"
#include "query/store/tables.h"

/* The stone table, decoded whole on first use, or worked out. */
struct grundy {
    size_t count;
    uint32_t *values;      /* by distance */
    uint32_t *distance_of; /* by value; UINT32_MAX for a value that no distance has */
    bool computed;
};

struct mtb_prober {
    mtb_tables *tables;
    struct block_cache cache;
    bool may_search;
    struct search search;
    const struct table *probed; /* where the search now stops */

    struct grundy grundy;
    struct team team;
    atomic_bool cancelled;
    mtb_error error;
};

/* A worker's pointer is to its prober's flag, so cancelling the prober stops them all. */
static inline bool prober_is_cancelled(const mtb_prober *prober)
{
    return *prober->search.options.cancelled;
}
