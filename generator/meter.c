#include "generator/meter.h"

#include <stdarg.h>

#include "base/cli/escape.h"
#include "base/clock.h"
#include "base/os/program/program.h"
#include "base/types.h"

void progress_init(struct progress *progress, bool silent)
{
    *progress = (struct progress){.silent = silent, .on_terminal = is_terminal(stderr)};
}

void progress_begin(struct progress *progress, uint64_t total)
{
    progress->started = clock_seconds();
    progress->next_draw = progress->started + 0.1;
    progress->done = 0;
    progress->total = total;
}

void progress_erase(struct progress *progress)
{
    if (progress->bar_showing)
        fputs("\r\033[K", stderr);
    progress->bar_showing = false;
}

void progress_add(struct progress *progress, int ply, uint64_t positions)
{
    static const char FULL[] = "########################";
    progress->done += positions;
    if (progress->silent || !progress->on_terminal || clock_seconds() < progress->next_draw)
        return;
    double now = clock_seconds(), done = (double)progress->done, total = (double)progress->total;
    double rate = done / (now - progress->started);
    int width = sizeof FULL - 1;
    progress->next_draw = now + 0.1;
    progress->bar_showing = true;
    fprintf(stderr, "\rply %2d [%-*.*s] %3.0f%%  ", ply, width, (int)(width * done / total), FULL,
            100 * done / total);
    if (progress->done == 0) {
        fprintf(stderr, "%.0f s so far\033[K", now - progress->started);
        return;
    }
    long left = (long)((total - done) / rate + 0.5);
    fprintf(stderr, "%.3g%s positions/s  %ld:%02ld:%02ld left\033[K",
            rate >= 1e6 ? rate / 1e6 : rate, rate >= 1e6 ? "M" : "", left / 3600, left / 60 % 60,
            left % 60);
}

void progress_note(struct progress *progress, const char *format, ...)
{
    if (progress->silent)
        return;
    char line[2 * sizeof(mtb_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_erase(progress);
    put_text(stderr, line);
    fputc('\n', stderr);
}
