/* Progress on standard error: a bar on a terminal, and a line for each ply anywhere else. */
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

struct progress {
    bool silent, on_terminal, bar_showing;
    double started, next_draw;
    uint64_t done, total; /* positions */
};

void progress_init(struct progress *progress, bool silent);

/* Starts the bar, and its rate, afresh. */
void progress_begin(struct progress *progress, uint64_t total);

/* Counts more positions as done, and draws the bar if that is due. */
void progress_add(struct progress *progress, int ply, uint64_t positions);

/* Prints a line that stays. */
__attribute__((format(PRINTF_STYLE, 2, 3))) void progress_note(struct progress *progress,
                                                               const char *format, ...);

void progress_erase(struct progress *progress);
