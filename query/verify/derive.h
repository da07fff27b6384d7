/* Derives a table's values again, one move at a time, through the reader and with none of the
 * generator's code. By induction from the full boards, a board whose plies all pass is right. */
#pragma once

#include "query/probe/prober.h"

/* Checks `sample` values, spread over the ply, against `next`, the next ply. If that is NULL, full
 * boards are held to the rules, and other positions to a search that uses no table. */
mtb_status derive_ply(mtb_prober *prober, const struct table *table, const struct table *next,
                      uint64_t sample);

mtb_status derive_stones(const struct table *table, mtb_error *error);
