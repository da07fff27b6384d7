#include "query/probe/progress.h"

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/prober.h"

struct watch watch_start(mtb_prober *prober, uint64_t steps)
{
    const struct search_options *options = &prober->search.options;
    return (struct watch){.prober = prober,
                          .report = options->progress,
                          .context = options->progress_context,
                          .started = clock_seconds(),
                          .next_report = options->report_seconds,
                          .progress.total = steps};
}

bool watch_allows(struct watch *watch)
{
    if (prober_is_cancelled(watch->prober))
        return false;
    watch->progress.seconds = clock_seconds() - watch->started;
    if (!watch->report || watch->progress.seconds < watch->next_report)
        return true;
    watch->next_report = watch->progress.seconds + watch->prober->search.options.report_seconds;
    return watch->report(watch->context, &watch->progress);
}

mtb_status watch_give_up(struct watch *watch)
{
    watch->prober->search.progress = watch->progress;
    return FAIL(&watch->prober->error, MTB_CANCELLED, "the call was cancelled after %.1f s",
                watch->progress.seconds);
}
