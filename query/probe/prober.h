#pragma once

#include <stdatomic.h>

#include "query/probe/budget.h"
#include "query/probe/progress.h"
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

/* What the caller has set for every question. Its workers get a copy. */
struct limits {
    double time_limit;            /* seconds; 0 for none */
    double report_seconds;        /* before the first report, and between reports */
    const atomic_bool *cancelled; /* a worker's is its owner's flag, so one cancel stops them all */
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
    struct tablebase tablebase;
    const struct table *probed; /* of the search's probe ply */
    struct grundy grundy;
    mtb_position even_start; /* the last for which MTB_EVEN was worked out, or of 0x0 */
    int32_t even_handicap;

    struct budget budget;
    size_t threads;       /* this one's included; 0 until it is needed */
    mtb_prober **workers; /* NULL until they are needed */
    bool in_job;          /* so the workers are busy */

    struct limits limits;
    struct listener callback; /* the caller's */
    const struct listener
        *pool; /* that this thread is working in, which then gets its reports; or NULL */
    struct stopwatch stopwatch; /* of the position in hand */
    mtb_progress last_call;
    bool search_has_progress; /* of the last call, in place of `last_call` */

    atomic_bool cancelled;
    mtb_error error;
};

static inline bool prober_is_cancelled(const mtb_prober *prober)
{
    return *prober->limits.cancelled;
}

/* A question for the prober's search, with its tables and under its limits. */
struct question prober_question(mtb_prober *prober, const mtb_position *position);

/* Begins a question, whose time counts from `started` on clock_seconds. Questions with the same
 * start are parts of one, and share its stopwatch. */
void prober_begin(mtb_prober *prober, const struct question *question, double started);

/* Keeps how far a call got, where that is not how far its last search did. */
static inline void prober_keep_progress(mtb_prober *prober, mtb_progress progress)
{
    prober->last_call = progress;
    prober->search_has_progress = false;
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
