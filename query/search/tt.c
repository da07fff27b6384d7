#include "query/search/tt.h"

#include "base/aligned.h"
#include "base/arithmetic.h"
#include "base/random.h"

enum {
    WAYS = 4,
    FIRST_BUCKETS = 256,
    GROWTH = 4
};

struct memo_entry {
    uint64_t key;
    struct bounds bounds;
};

struct memo_bucket {
    struct memo_entry entries[WAYS];
};

/* The key's entry, or else the one that is cheapest to lose: it has the fewest empty cells. */
static struct memo_entry *entry_for(const struct memo *memo, uint64_t key)
{
    struct memo_entry *entries =
        memo->buckets[(scramble(key) >> 32) * memo->bucket_count >> 32].entries;
    struct memo_entry *cheapest = entries;
    for (int way = 0; way < WAYS; way++) {
        if (entries[way].key == key)
            return &entries[way];
        if ((uint8_t)entries[way].key < (uint8_t)cheapest->key)
            cheapest = &entries[way];
    }
    return cheapest;
}

struct bounds memo_find(const struct memo *memo, uint64_t key)
{
    if (!memo->buckets)
        return NO_BOUNDS;
    const struct memo_entry *entry = entry_for(memo, key);
    return entry->key == key ? entry->bounds : NO_BOUNDS;
}

/* False if the poll stops it. */
static bool copy_entries(const struct memo *from, struct memo *to)
{
    if (!fill_polling(to->buckets, 0, to->bucket_count * sizeof *to->buckets, to->poll))
        return false;
    for (size_t i = 0; i < from->bucket_count * WAYS; i++) {
        struct memo_entry entry = from->buckets[i / WAYS].entries[i % WAYS];
        if (entry.key)
            *entry_for(to, entry.key) = entry;
        if ((i + 1) % (POLL_BYTES / sizeof entry) == 0 && !poll_allows(to->poll))
            return false;
    }
    return true;
}

/* The old buckets and the new are both held for a moment, and together stay within the limit. */
static void grow(struct memo *memo)
{
    struct memo old = *memo;
    size_t room = smaller(larger(memo->limit / sizeof *memo->buckets, 1), UINT32_MAX);
    size_t count =
        smaller(larger(old.bucket_count * GROWTH, FIRST_BUCKETS), room - old.bucket_count);
    /* Not calloc: a bucket is one cache line, and a fresh page that is read before it is written
     * faults twice, the second time interrupting every other thread. */
    struct memo_bucket *buckets =
        count > old.bucket_count ? aligned_new(count * sizeof *buckets) : NULL;
    if (!buckets) {
        memo->stores = 0;
        return;
    }
    memo->buckets = buckets;
    memo->bucket_count = count;
    if (copy_entries(&old, memo)) {
        aligned_free(old.buckets);
    } else {
        aligned_free(buckets);
        *memo = old;
    }
}

void memo_store(struct memo *memo, uint64_t key, struct bounds bounds)
{
    if (memo->stores >= memo->bucket_count * WAYS / 2)
        grow(memo);
    if (!memo->buckets)
        return;
    struct memo_entry *entry = entry_for(memo, key);
    memo->stores += entry->key != key;
    *entry = (struct memo_entry){key, bounds};
}

void memo_set_limit(struct memo *memo, size_t bytes)
{
    memo->limit = bytes;
    if (memo->bucket_count * sizeof *memo->buckets > bytes)
        memo_clear(memo);
}

void memo_clear(struct memo *memo)
{
    aligned_free(memo->buckets);
    *memo = (struct memo){.limit = memo->limit, .poll = memo->poll};
}
