#pragma once

#include "base/invariant.h"
#include "format/table.h"

struct cached_block {
    const struct table *table;
    uint64_t number;
    struct cached_block *next_in_bucket, *next_oldest;
    size_t count, size; /* values, and bytes allocated */
    uint8_t planes[];
};

/* Decoded blocks, of which the oldest goes first, so a hit writes nothing. One thread owns it, and
 * its tables must outlive it. It holds at most `limit` bytes, or one block. Each block has been
 * checked, and is in one bucket and in the queue. All zeros but for the limit is an empty cache. */
struct block_cache {
    size_t limit, used;
    struct cached_block **buckets, *oldest, *newest;
    size_t bucket_mask;
    ZSTD_DCtx *zstd;
};

/* Frees everything, and keeps the limit. */
void cache_clear(struct block_cache *cache);

/* Decodes a block that is not in the cache. */
mtb_status cache_load(struct block_cache *cache, const struct table *table, uint64_t number,
                      const struct cached_block **block, mtb_error *error);

/* Neighbouring blocks of a table get neighbouring buckets. */
static inline struct cached_block **cache_bucket(const struct block_cache *cache,
                                                 const struct table *table, uint64_t number)
{
    return &cache->buckets[(table->header.content_hash + number) & cache->bucket_mask];
}

/* Copies the value at `index`, which is below the table's count. */
static inline mtb_status cache_read(struct block_cache *cache, const struct table *table,
                                    uint64_t index, int32_t *value, mtb_error *error)
{
    ASSERT(index < table->header.count);
    uint64_t number = index >> table->block_shift;
    const struct cached_block *block = cache->buckets ? *cache_bucket(cache, table, number) : NULL;
    while (block && (block->table != table || block->number != number))
        block = block->next_in_bucket;
    if (!block) {
        mtb_status status = cache_load(cache, table, number, &block, error);
        if (status != MTB_OK)
            return status;
    }
    *value = planes_value(block->planes, table->header.width, block->count,
                          index & (table->header.block_length - 1));
    return table_allows(table, *value) ? MTB_OK : table_refuse_value(table, index, *value, error);
}
