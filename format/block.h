/* A table's values are cut into blocks that decode alone, so a probe costs one block.
 *
 * A block is split into byte planes, low byte first, and each is compressed as its own zstd frame:
 * the high bytes are alike and the low bytes are not, so they want different codes. */
#pragma once

#include <zstd.h>

#include "format/header.h"

void planes_split(const void *values, int width, size_t count, uint8_t *planes);

/* The reverse, which returns the least and the greatest of the values. */
struct extremes {
    int32_t least, most;
};
struct extremes planes_join(const uint8_t *planes, int width, size_t count, void *values);

static inline int32_t planes_value(const uint8_t *planes, int width, size_t count, size_t i)
{
    uint32_t low = planes[i] | (uint32_t)planes[count + i] << 8;
    if (width == 2)
        return (int16_t)low;
    return (int32_t)(low | (uint32_t)planes[2 * count + i] << 16 |
                     (uint32_t)planes[3 * count + i] << 24);
}

/* This block's part of the content hash. The parts add up, in any order. */
uint64_t block_content_hash(const struct header *header, uint64_t block, const uint8_t *planes);

/* Seeded with the table and the block's number, so a sound block in the wrong place fails. */
uint64_t block_checksum(const struct header *header, uint64_t block, const uint8_t *bytes,
                        size_t size);

/* The most bytes that one block can compress to. */
size_t block_bound(const struct header *header);

/* `bytes` has room for block_bound. Fails only when zstd cannot allocate. */
mtb_status block_compress(ZSTD_CCtx *zstd, const struct header *header, uint64_t block,
                          const uint8_t *planes, uint8_t *bytes, size_t *size);

/* False unless the bytes are exactly one frame of the right length for each plane. */
bool block_decompress(ZSTD_DCtx *zstd, const struct header *header, uint64_t block,
                      const uint8_t *bytes, size_t size, uint8_t *planes);

/* A block's entry in the directory. It starts where the block before it ends. */
struct entry {
    uint64_t end, checksum;
};

void entry_encode(struct entry entry, uint8_t bytes[ENTRY_BYTES]);
struct entry entry_decode(const uint8_t bytes[ENTRY_BYTES]);
