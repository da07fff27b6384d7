/* A line of progress on the terminal, once a wait has lasted a second. */
#ifndef QUERY_CLI_METER_H
#define QUERY_CLI_METER_H

#include "query/mtb.h"

struct meter {
    bool showing;
    double started, next_draw;
    /* Where several searches make one wait: what they are, and how many are done. */
    const char *noun;
    size_t done, total;
};

/* `noun` is NULL for a single search. */
void meter_start(struct meter *meter, const char *noun, size_t total);

/* Draws the line if that is due. `progress` is that of the latest search to report. */
void meter_draw(struct meter *meter, const mtb_progress *progress);

void meter_erase(struct meter *meter);

#endif
