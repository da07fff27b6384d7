#include "generator/meter.h"

#include <stdarg.h>

#include "base/cli/escape.h"
#include "base/clock.h"
#include "base/os/program/program.h"
#include "base/types.h"

void meter_init(struct meter *meter, bool silent)
{
    *meter = (struct meter){.silent = silent, .on_terminal = is_terminal(stderr)};
}

void meter_begin(struct meter *meter, uint64_t total)
{
    meter->started = clock_seconds();
    meter->next_draw = meter->started + 0.1;
    meter->done = 0;
    meter->total = total;
}

void meter_erase(struct meter *meter)
{
    if (meter->bar_showing)
        fputs("\r\033[K", stderr);
    meter->bar_showing = false;
}

void meter_add(struct meter *meter, int ply, uint64_t positions)
{
    static const char FULL[] = "########################";
    meter->done += positions;
    if (meter->silent || !meter->on_terminal || clock_seconds() < meter->next_draw)
        return;
    double now = clock_seconds(), done = (double)meter->done, total = (double)meter->total;
    double rate = done / (now - meter->started);
    int width = sizeof FULL - 1;
    meter->next_draw = now + 0.1;
    meter->bar_showing = true;
    fprintf(stderr, "\rply %2d [%-*.*s] %3.0f%%  ", ply, width, (int)(width * done / total), FULL,
            100 * done / total);
    if (meter->done == 0) {
        fprintf(stderr, "%.0f s so far\033[K", now - meter->started);
        return;
    }
    long left = (long)((total - done) / rate + 0.5);
    fprintf(stderr, "%.3g%s positions/s  %ld:%02ld:%02ld left\033[K",
            rate >= 1e6 ? rate / 1e6 : rate, rate >= 1e6 ? "M" : "", left / 3600, left / 60 % 60,
            left % 60);
}

void meter_note(struct meter *meter, const char *format, ...)
{
    if (meter->silent)
        return;
    char line[2 * sizeof(mtb_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    meter_erase(meter);
    put_text(stderr, line);
    fputc('\n', stderr);
}
