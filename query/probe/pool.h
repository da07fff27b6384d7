/* A thread pool for a job of many items. The main thread works too, and it alone calls back:
 * between its own chunks, and from within its own searches. The other threads last only as long as
 * the job, so a program may fork between calls. */
#pragma once

#include "query/probe/progress.h"

enum {
    /* Cost is counted in lookups. A thread takes one item at a time, or as many quick ones as
     * come to this. */
    CHUNK_COST = 1024
};

/* Does the items from `first` up to `end`. A failure, whose message is in the worker, stops the
 * job. */
typedef mtb_status work_fn(void *context, mtb_prober *worker, size_t first, size_t end);

struct job {
    size_t count;
    void *context;

    /* A rough guess. Any thread may call it. */
    uint64_t (*cost)(void *context, size_t item);

    work_fn *work;

    /* Unless it is NULL, this gets each finished item in order, and returns false to stop. No item
     * begins until the one `backlog` before it has been delivered. */
    bool (*deliver)(void *context, size_t item);
    size_t backlog;

    /* How many steps of the progress so many items make. If this is NULL, each item is one. */
    uint64_t (*steps)(void *context, size_t items);

    bool alone; /* on the calling thread, which leaves the others for `work` to use */
};

/* Returns the failure of the earliest item that fails, with its message in the prober. */
mtb_status pool_run(struct progress *progress, const struct job *job);
