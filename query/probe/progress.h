/* Lets the caller follow, and stop, a search or a call that has many steps. */
#pragma once

#include "query/mtb.h"

/* Who is told of progress. */
struct listener {
    mtb_progress_fn *report; /* or NULL */
    void *context;
};

struct stopwatch {
    double started; /* on clock_seconds */
    double next_report;
    double excused; /* seconds that do not count */
};

/* Of a call that has steps. */
struct progress {
    mtb_prober *prober;
    struct listener listener;
    struct stopwatch stopwatch;
    mtb_progress so_far;
};

struct progress progress_start(mtb_prober *prober, uint64_t steps);

/* Calls the progress callback if that is due. False if the call should stop. */
bool progress_poll(struct progress *progress);

/* Fails with MTB_CANCELLED, and leaves the progress for mtb_prober_progress. */
mtb_status progress_cancelled(struct progress *progress);

/* The watch of a prober's questions, whose context is the prober. */
mtb_status progress_watch_search(void *context, mtb_progress *so_far);
