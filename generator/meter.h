/* Progress on standard error: a bar on a terminal, and a line for each ply anywhere else. */
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

struct meter {
    bool silent, on_terminal, bar_showing;
    double started, next_draw;
    uint64_t done, total; /* positions */
};

void meter_init(struct meter *meter, bool silent);

/* Starts the bar, and its rate, afresh. */
void meter_begin(struct meter *meter, uint64_t total);

/* Counts more positions as done, and draws the bar if that is due. */
void meter_add(struct meter *meter, int ply, uint64_t positions);

/* Prints a line that stays. */
__attribute__((format(PRINTF_STYLE, 2, 3))) void meter_note(struct meter *meter, const char *format,
                                                            ...);

void meter_erase(struct meter *meter);
