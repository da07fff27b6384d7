/* Lets the caller follow, and stop, a call that has many steps. */
#pragma once

#include "query/mtb.h"

struct progress {
    mtb_prober *prober;
    mtb_progress_fn *report; /* the caller's, or NULL */
    void *context;
    double started, next_report;
    mtb_progress so_far;
};

struct progress progress_start(mtb_prober *prober, uint64_t steps);

/* Calls the progress callback if that is due. False if the call should stop. */
bool progress_poll(struct progress *progress);

/* Fails with MTB_CANCELLED, and leaves the progress for mtb_prober_progress. */
mtb_status progress_cancelled(struct progress *progress);
