#include "query/search/tt.h"

#include "base/aligned.h"
#include "base/arithmetic.h"
#include "base/random.h"

enum {
    WAYS = 4,
    FIRST_BUCKETS = 256,
    GROWTH = 4
};

struct tt_entry {
    uint64_t key;
    struct bounds bounds;
};

struct tt_bucket {
    struct tt_entry entries[WAYS];
};

static struct tt_entry *bucket_for(const struct tt *tt, uint64_t key)
{
    return tt->buckets[(scramble(key) >> 32) * tt->bucket_count >> 32].entries;
}

/* The key's entry, or else the one that is cheapest to lose: it has the fewest empty cells. Which
 * one that is cannot be predicted, so it is found with no branch. */
static struct tt_entry *entry_for(const struct tt *tt, uint64_t key)
{
    struct tt_entry *entries = bucket_for(tt, key);
    unsigned cheapest = ~0U;
#pragma GCC unroll 4
    for (unsigned way = 0; way < WAYS; way++) {
        unsigned worth = (1U + (uint8_t)entries[way].key) & -(unsigned)(entries[way].key != key);
        cheapest = (unsigned)smaller(cheapest, worth * WAYS + (way + (unsigned)tt->stores) % WAYS);
    }
    return &entries[(cheapest - tt->stores) % WAYS];
}

struct bounds tt_probe(const struct tt *tt, uint64_t key)
{
    if (!tt->buckets)
        return NO_BOUNDS;
    const struct tt_entry *entries = bucket_for(tt, key);
#pragma GCC unroll 4
    for (int way = 0; way < WAYS; way++)
        if (entries[way].key == key)
            return entries[way].bounds;
    return NO_BOUNDS;
}

/* False if the poll stops it. */
static bool copy_entries(const struct tt *from, struct tt *to)
{
    if (!fill_polling(to->buckets, 0, to->bucket_count * sizeof *to->buckets, to->poll))
        return false;
    for (size_t i = 0; i < from->bucket_count * WAYS; i++) {
        struct tt_entry entry = from->buckets[i / WAYS].entries[i % WAYS];
        if (entry.key)
            *entry_for(to, entry.key) = entry;
        if ((i + 1) % (POLL_BYTES / sizeof entry) == 0 && !poll_allows(to->poll))
            return false;
    }
    return true;
}

/* The old buckets and the new are both held for a moment, and together stay within the limit. */
static void grow(struct tt *tt)
{
    struct tt old = *tt;
    size_t room = smaller(larger(tt->limit / sizeof *tt->buckets, 1), UINT32_MAX);
    size_t count =
        smaller(larger(old.bucket_count * GROWTH, FIRST_BUCKETS), room - old.bucket_count);
    /* Not calloc: a bucket is one cache line, and a fresh page that is read before it is written
     * faults twice, the second time interrupting every other thread. */
    struct tt_bucket *buckets =
        count > old.bucket_count ? aligned_new(count * sizeof *buckets) : NULL;
    if (!buckets) {
        tt->stores = 0;
        return;
    }
    tt->buckets = buckets;
    tt->bucket_count = count;
    if (copy_entries(&old, tt)) {
        aligned_free(old.buckets);
    } else {
        aligned_free(buckets);
        *tt = old;
    }
}

void tt_store(struct tt *tt, uint64_t key, struct bounds bounds)
{
    if (tt->stores >= tt->bucket_count * WAYS / 2)
        grow(tt);
    if (!tt->buckets)
        return;
    ASSERT(key != 0 && bounds.lower <= bounds.upper);
    ASSERT(tt->bucket_count == 1 || tt->bucket_count * sizeof *tt->buckets <= tt->limit);
    struct tt_entry *entry = entry_for(tt, key);
    tt->stores += entry->key != key;
    *entry = (struct tt_entry){key, bounds};
}

void tt_set_limit(struct tt *tt, size_t bytes)
{
    tt->limit = bytes;
    if (tt->bucket_count * sizeof *tt->buckets > bytes)
        tt_clear(tt);
}

void tt_clear(struct tt *tt)
{
    aligned_free(tt->buckets);
    *tt = (struct tt){.limit = tt->limit, .poll = tt->poll};
}
