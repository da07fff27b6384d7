/* How many threads a prober may have, and how they share its memory. What the caller has set is a
 * total. The defaults grow with the threads, which would otherwise starve on a large machine. */
#pragma once

#include "query/mtb.h"

struct budget {
    unsigned threads; /* as the caller set it: 0 is every core */
    size_t memory, cache;
    bool memory_is_set, cache_is_set;
    uint64_t ceiling; /* on the default memory; 0 until it is needed, since it takes system calls */
};

/* Finds the ceiling, if that is still to do. True if it lowers the memory. */
bool budget_find_ceiling(struct budget *budget);

/* This needs the ceiling. */
size_t budget_threads(const struct budget *budget);

/* For each of that many threads. A cache that the caller has not set comes out of the memory. */
size_t budget_memory(const struct budget *budget, size_t threads);
size_t budget_cache(const struct budget *budget, size_t threads);
