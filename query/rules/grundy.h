/* Works out the stone game's Grundy values, in time that grows as the square of their count. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "format/types.h"

/* Called after each distance. False stops the work. */
typedef bool grundy_step_fn(void *context);

/* Sets the value of one stone at each distance from the last pile, in an array of that width.
 * `goes_on` may be NULL. Fails with MTB_NO_MEMORY or MTB_CANCELLED, and leaves no message. */
mtb_status compute_grundy(void *values, int width, size_t piles, grundy_step_fn *goes_on,
                          void *context);
