/* How both programs end. */
#pragma once

#include "base/types.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_REFUSED = 1,
    EXIT_USAGE = 2,
    EXIT_MISSING = 3,
    EXIT_DAMAGED = 4,
    EXIT_RESOURCES = 5,
    EXIT_IO = 6,
};

enum exit_code exit_code_of(mtb_status status);

static inline enum exit_code worse_exit(enum exit_code a, enum exit_code b)
{
    return a > b ? a : b;
}
