/* Derives every value of a ply from the next ply, a row at a time. A row is one shape's values, for
 * all its subsets. */
#pragma once

#include "query/probe/prober.h"

enum {
    ROW_PADDING = 16 /* bytes that may be read past the end of a row */
};

/* Checks every byte and every value of `table`. `held` has all the values of `next`, and then
 * ROW_PADDING. If it is NULL, they come through a cache, which takes longer. */
mtb_status derive_rows(struct progress *progress, const struct table *table,
                       const struct table *next, const void *held);
