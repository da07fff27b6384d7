/* Memory that starts on a cache line. Windows has no aligned_alloc, so this is made from malloc. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64
};

/* NULL when out of memory. The byte before the start says how far back malloc's block begins. */
static inline void *aligned_new(size_t bytes)
{
    uint8_t *block = malloc(bytes + CACHE_LINE);
    if (!block)
        return NULL;
    uint8_t skipped = (uint8_t)(CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    block[skipped - 1] = skipped;
    return block + skipped;
}

/* NULL is allowed. */
static inline void aligned_free(void *memory)
{
    uint8_t *start = memory;
    if (start)
        free(start - start[-1]);
}
