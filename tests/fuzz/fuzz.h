/* libFuzzer targets. Besides the sanitizers' findings, a broken promise aborts. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "query/mtb.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool promise)
{
    if (!promise)
        abort();
}

/* An exact copy that can be changed, for the caller to free. */
static inline uint8_t *copy_of(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size + !size);
    require(copy);
    return memcpy(copy, data, size);
}
