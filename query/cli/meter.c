#include "query/cli/meter.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "format/base/clock.h"
#include "query/shell/numbers.h"

void meter_start(struct meter *meter, const char *noun, size_t total)
{
    double now = clock_seconds();
    *meter = (struct meter){.started = now, .next_draw = now + 1, .noun = noun, .total = total};
}

void meter_draw(struct meter *meter, const mtb_progress *progress)
{
    double now = clock_seconds();
    if (now < meter->next_draw)
        return;
    meter->next_draw = now + 0.1;
    meter->showing = isatty(STDERR_FILENO);
    if (!meter->showing)
        return;
    fprintf(stderr, "\rsearching: %.0f s, ", now - meter->started);
    if (meter->noun && meter->total > 1)
        fprintf(stderr, "%zu of %zu %s done", meter->done, meter->total, meter->noun);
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
