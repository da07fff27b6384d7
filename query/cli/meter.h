/* A line of progress on the terminal, once a wait has lasted a second. */
#pragma once

#include "query/mtb.h"

struct meter {
    bool showing;
    bool hides_margin; /* as the search goes from one position to another */
    double started;
    const char *steps; /* what a call's steps are, such as "moves" */
};

void meter_start(struct meter *meter, const char *steps);
void meter_draw(struct meter *meter, const mtb_progress *progress);
void meter_erase(struct meter *meter);
