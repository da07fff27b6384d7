/* A pass through a whole table on the prober's threads, which checks every byte. */
#pragma once

#include "query/probe/prober.h"

/* Some values that lie together, at the table's width. */
struct run_of_values {
    uint64_t first; /* the index of the first */
    size_t count;
    const void *values;
};

struct pass {
    const struct table *table;
    void *kept;  /* room for all the values, or NULL */
    bool counts; /* each value as a step of the progress */

    /* Unless it is NULL, each run goes to this, on any thread. A message goes into the worker. */
    mtb_status (*visit)(void *context, mtb_prober *worker, struct run_of_values run);
    void *context;
    uint64_t visit_cost; /* for each value, as a multiple of decoding it */
};

/* Returns the fault that comes first in the table. */
mtb_status pass_run(struct progress *progress, struct pass pass);
