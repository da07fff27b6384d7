#include "format/checksum.h"

/* Compiled in from the system's header: one library fewer to load when a query starts. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "mtb needs xxHash 0.8.0 or later: before that, XXH3 gave other values"
#endif

uint64_t checksum(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}
