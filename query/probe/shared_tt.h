/* Bounds that several threads share while they search the moves of one position, where the same
 * positions recur. It has a fixed size. A thread that finds an entry in use does without it, so
 * none ever waits. */
#pragma once

#include <stdatomic.h>

#include "base/random.h"
#include "query/search/node.h"

enum {
    COMMONS_EMPTIES =
        9, /* positions with fewer are too many, and stay in each thread's transposition table */
    COMMONS_ENTRIES = 1 << 16
};

/* All zeros is empty. */
struct commons {
    struct shared_entry {
        atomic_bool in_use;
        uint64_t key;
        struct bounds bounds;
    } entries[COMMONS_ENTRIES];
};

/* Returns what is known of the key, which is `known` together with what was stored. If `keep`, that
 * is stored in turn. */
static inline struct bounds commons_meet(struct commons *commons, uint64_t key, struct bounds known,
                                         bool keep)
{
    struct shared_entry *entry = &commons->entries[scramble(key) % COMMONS_ENTRIES];
    if (atomic_exchange_explicit(&entry->in_use, true, memory_order_acquire))
        return known;
    if (entry->key == key)
        known = bounds_meet(known, entry->bounds);
    if (keep) {
        entry->key = key;
        entry->bounds = known;
    }
    atomic_store_explicit(&entry->in_use, false, memory_order_release);
    return known;
}
