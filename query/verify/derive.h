/* Derives a table's values again, through the reader and with none of the generator's code. By
 * induction from the full boards, a board whose plies all pass is right. */
#pragma once

#include "query/probe/prober.h"

#define BY_NEXT_PLY "the next ply gives"

mtb_status refuse_wrong_value(const struct table *table, uint64_t index, int32_t stored,
                              const char *source, int32_t derived, mtb_error *error);

/* Checks `sample` values, spread over the ply, one move at a time against `next`, the next ply. If
 * that is NULL, full boards are held to the rules, and other positions to a search that uses no
 * table. */
mtb_status derive_sample(struct progress *progress, const struct table *table,
                         const struct table *next, uint64_t sample);

mtb_status derive_stones(const struct table *table, mtb_error *error);
