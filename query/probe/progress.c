#include "query/probe/progress.h"

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/prober.h"

static struct listener listener_of(const mtb_prober *prober)
{
    return prober->pool ? *prober->pool : prober->callback;
}

static double seconds_on(const struct stopwatch *stopwatch)
{
    return clock_seconds() - stopwatch->started - stopwatch->excused;
}

/* False if the work should stop. */
static bool report_if_due(const mtb_prober *prober, struct listener listener,
                          struct stopwatch *stopwatch, const mtb_progress *so_far)
{
    if (prober_is_cancelled(prober))
        return false;
    if (!listener.report || so_far->seconds < stopwatch->next_report)
        return true;
    stopwatch->next_report = so_far->seconds + prober->limits.report_seconds;
    return listener.report(listener.context, so_far);
}

struct progress progress_start(mtb_prober *prober, uint64_t steps)
{
    return (struct progress){prober,
                             listener_of(prober),
                             {clock_seconds(), prober->limits.report_seconds},
                             {.total = steps}};
}

bool progress_poll(struct progress *progress)
{
    progress->so_far.seconds = seconds_on(&progress->stopwatch);
    return report_if_due(progress->prober, progress->listener, &progress->stopwatch,
                         &progress->so_far);
}

mtb_status progress_cancelled(struct progress *progress)
{
    prober_keep_progress(progress->prober, progress->so_far);
    return FAIL(&progress->prober->error, MTB_CANCELLED, "the call was cancelled after %.1f s",
                progress->so_far.seconds);
}

/* A report may take long, as when the answers that it delivers are printed into a pager. That time
 * does not count against the search. */
mtb_status progress_watch_search(void *context, mtb_progress *so_far)
{
    mtb_prober *prober = context;
    struct stopwatch *stopwatch = &prober->stopwatch;
    double due = stopwatch->next_report, limit = prober->limits.time_limit;
    so_far->seconds = seconds_on(stopwatch);
    if (limit > 0 && so_far->seconds >= limit)
        return MTB_TIME_LIMIT;
    if (!report_if_due(prober, listener_of(prober), stopwatch, so_far))
        return MTB_CANCELLED;
    if (stopwatch->next_report != due)
        stopwatch->excused += seconds_on(stopwatch) - so_far->seconds;
    return MTB_OK;
}
