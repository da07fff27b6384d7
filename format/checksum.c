#include "format/checksum.h"

/* Compiled in from the system's header: one library fewer to load when a query starts. */
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t checksum(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}
