#include "query/store/cache.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    BYTES_PER_BUCKET = 2 * SHORT_BLOCK_LENGTH, /* the smallest usual block */
    MAX_BUCKETS = 1 << 20
};

void cache_clear(struct block_cache *cache)
{
    while (cache->oldest) {
        struct cached_block *block = cache->oldest;
        cache->oldest = block->next_oldest;
        free(block);
    }
    free(cache->buckets);
    ZSTD_freeDCtx(cache->zstd);
    *cache = (struct block_cache){.limit = cache->limit};
}

static bool prepare(struct block_cache *cache)
{
    if (!cache->buckets) {
        size_t buckets = 1;
        while (buckets < smaller(cache->limit / BYTES_PER_BUCKET, MAX_BUCKETS))
            buckets *= 2;
        cache->buckets = calloc(buckets, sizeof(struct cached_block *));
        cache->bucket_mask = buckets - 1;
    }
    if (!cache->zstd)
        cache->zstd = ZSTD_createDCtx();
    return cache->buckets && cache->zstd;
}

static void evict_oldest(struct block_cache *cache)
{
    struct cached_block *block = cache->oldest;
    struct cached_block **link = cache_bucket(cache, block->table, block->number);
    while (*link != block)
        link = &(*link)->next_in_bucket;
    *link = block->next_in_bucket;
    cache->oldest = block->next_oldest;
    cache->used -= block->size;
    free(block);
}

mtb_status cache_load(struct block_cache *cache, const struct table *table, uint64_t number,
                      const struct cached_block **block, mtb_error *error)
{
    if (!prepare(cache))
        return FAIL_MEMORY(error);
    size_t count = header_block_values(&table->header, number);
    size_t size = sizeof **block + count * (size_t)table->header.width;
    while (cache->oldest && cache->used + size > cache->limit)
        evict_oldest(cache);
    struct cached_block *loaded = malloc(size);
    if (!loaded)
        return FAIL_MEMORY(error);
    mtb_status status = table_read_block(table, cache->zstd, number, loaded->planes, error);
    if (status != MTB_OK) {
        free(loaded);
        return status;
    }
    struct cached_block **bucket = cache_bucket(cache, table, number);
    *loaded = (struct cached_block){table, number, *bucket, NULL, count, size};
    *bucket = loaded;
    *(cache->oldest ? &cache->newest->next_oldest : &cache->oldest) = loaded;
    cache->newest = loaded;
    cache->used += size;
    ASSERT(cache->used <= cache->limit || cache->oldest == loaded);
    *block = loaded;
    return MTB_OK;
}
