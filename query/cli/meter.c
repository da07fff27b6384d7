#include "query/cli/meter.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/cli/numbers.h"
#include "base/clock.h"
#include "base/os/program/program.h"

void meter_start(struct meter *meter, const char *steps)
{
    *meter = (struct meter){.started = clock_seconds(), .steps = steps};
}

void meter_draw(struct meter *meter, const mtb_progress *progress)
{
    double seconds = clock_seconds() - meter->started;
    if (seconds < 1 || !is_terminal(stderr))
        return;
    meter->showing = true;
    fprintf(stderr, "\r%s: %.0f s, ", progress->nodes ? "searching" : "working", seconds);
    if (progress->total > 1)
        fprintf(stderr, "%s of %s %s done", with_commas(progress->done).text,
                with_commas(progress->total).text, meter->steps);
    else if (meter->hides_margin)
        fprintf(stderr, "%s nodes", with_commas(progress->nodes).text);
    else if (progress->lower == progress->upper)
        fprintf(stderr, "%s nodes, margin %" PRId32, with_commas(progress->nodes).text,
                progress->lower);
    else
        fprintf(stderr, "%s nodes, margin %" PRId32 " to %" PRId32,
                with_commas(progress->nodes).text, progress->lower, progress->upper);
    fputs("\033[K", stderr);
}

void meter_erase(struct meter *meter)
{
    if (meter->showing)
        fputs("\r\033[K", stderr);
    meter->showing = false;
}
