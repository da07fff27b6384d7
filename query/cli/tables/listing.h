/* Prints reports on tables as they come, and then sums them up. */
#pragma once

#include "query/cli/session.h"

struct listing {
    struct session *session;
    mtb_check check;
    uint64_t sample;
    uint64_t files, bytes, unproved, damaged, unchecked;
    enum exit_code worst;
    /* By rows and columns, sets of plies. The last two are of any folder. */
    struct plies {
        uint32_t sound, derived, damaged, unchecked;
    } boards[MTB_MAX_SIDE + 1][MTB_MAX_SIDE + 1];
};

/* False if it could not be printed. */
bool listing_add(struct listing *listing, const mtb_report *report);

/* As text: with `by_board`, the plies of each board, and then the totals. */
void listing_sum_up(const struct listing *listing, bool by_board);
