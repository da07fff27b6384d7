#pragma once

#include "query/probe/budget.h"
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

/* All that one thread needs to answer questions. The caller owns one, which in turn owns a worker,
 * another prober, for each further thread. During a job each thread writes only its own prober, and
 * reads a few fixed fields of the caller's. Any thread may set `cancelled`.
 *
 * A worker has no workers. Until the workers are made, the caller's prober has all the memory. */
struct mtb_prober {
    mtb_tables *tables;
    struct block_cache cache;
    bool may_search;
    struct search search;
    const struct table *probed; /* of the search's probe ply */
    struct grundy grundy;
    mtb_position even_start; /* the last for which MTB_EVEN was worked out, or of 0x0 */
    int32_t even_handicap;

    struct budget budget;
    size_t threads;       /* this one's included; 0 until it is needed */
    mtb_prober **workers; /* NULL until they are needed */
    bool in_job;          /* so the workers are busy */

    atomic_bool cancelled;
    mtb_error error;
};

/* A worker's pointer is to its owner's flag, so one cancel stops them all. */
static inline bool prober_is_cancelled(const mtb_prober *prober)
{
    return *prober->search.options.cancelled;
}

/* Holds the default memory to what the machine allows, before any is taken. */
void prober_fit_machine(mtb_prober *prober);

/* How many threads the next job can have. */
size_t prober_threads(mtb_prober *prober);

/* Makes the workers, if they are not made yet, and gives them the prober's settings. False when out
 * of memory. */
bool prober_ready_workers(mtb_prober *prober);

/* Frees all that is only kept for speed. */
void prober_drop_memory(mtb_prober *prober);

/* Returns a question's status. If it lacked memory, the next one starts with as much as there is.
 */
static inline mtb_status prober_conclude(mtb_prober *prober, mtb_status status)
{
    if (status == MTB_NO_MEMORY)
        prober_drop_memory(prober);
    return status;
}
