#include "query/probe/progress.h"

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/prober.h"

struct progress progress_start(mtb_prober *prober, uint64_t steps)
{
    const struct search_options *options = &prober->search.options;
    return (struct progress){.prober = prober,
                             .report = options->progress,
                             .context = options->progress_context,
                             .started = clock_seconds(),
                             .next_report = options->report_seconds,
                             .so_far.total = steps};
}

bool progress_poll(struct progress *progress)
{
    if (prober_is_cancelled(progress->prober))
        return false;
    progress->so_far.seconds = clock_seconds() - progress->started;
    if (!progress->report || progress->so_far.seconds < progress->next_report)
        return true;
    progress->next_report =
        progress->so_far.seconds + progress->prober->search.options.report_seconds;
    return progress->report(progress->context, &progress->so_far);
}

mtb_status progress_cancelled(struct progress *progress)
{
    progress->prober->search.progress = progress->so_far;
    return FAIL(&progress->prober->error, MTB_CANCELLED, "the call was cancelled after %.1f s",
                progress->so_far.seconds);
}
