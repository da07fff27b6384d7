#include "format/block.h"

#include "base/bytes.h"
#include "format/checksum.h"

enum {
    RUN_LENGTH = MIN_BLOCK_LENGTH
};

static inline void split(const void *restrict values, int width, size_t count,
                         uint8_t *restrict planes)
{
    for (int plane = 0; plane < width; plane++, planes += count) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            planes[i] = (uint8_t)((uint32_t)value_at(values, width, i) >> (8 * plane));
    }
}

void planes_split(const void *values, int width, size_t count, uint8_t *planes)
{
    if (width == 2) /* a constant width lets the loop vectorise */
        split(values, 2, count, planes);
    else
        split(values, 4, count, planes);
}

static inline __attribute__((always_inline)) void join_piece(const uint8_t *restrict planes,
                                                             int width, size_t count, size_t length,
                                                             void *restrict values,
                                                             struct extremes *found)
{
    int32_t least = found->least, most = found->most;
    for (size_t i = 0; i < length; i++) {
        int32_t value = planes_value(planes, width, count, i);
        value_set(values, width, i, value);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    *found = (struct extremes){least, most};
}

/* A loop of fixed length and width becomes vector instructions with no flag for the compiler. */
struct extremes planes_join(const uint8_t *planes, int width, size_t count, void *values)
{
    struct extremes found = {INT32_MAX, INT32_MIN};
    for (size_t at = 0; at < count; at += MIN_BLOCK_LENGTH) {
        void *to = (char *)values + at * (size_t)width;
        if (count - at < MIN_BLOCK_LENGTH)
            join_piece(planes + at, width, count, count - at, to, &found);
        else if (width == 2)
            join_piece(planes + at, 2, count, MIN_BLOCK_LENGTH, to, &found);
        else
            join_piece(planes + at, 4, count, MIN_BLOCK_LENGTH, to, &found);
    }
    return found;
}

uint64_t block_content_hash(const struct header *header, uint64_t block, const uint8_t *planes)
{
    size_t count = header_block_values(header, block);
    uint64_t sum = 0;
    for (int plane = 0; plane < header->width; plane++, planes += count) {
        for (size_t at = 0; at < count; at += RUN_LENGTH) {
            uint64_t run = (block * header->block_length + at) / RUN_LENGTH;
            sum += checksum(planes + at, smaller(RUN_LENGTH, count - at),
                            run * MAX_WIDTH + (uint64_t)plane);
        }
    }
    return sum;
}

uint64_t block_checksum(const struct header *header, uint64_t block, const uint8_t *bytes,
                        size_t size)
{
    struct table_id id = header->id;
    uint64_t seed = (uint64_t)id.kind << 56 | (uint64_t)id.board.rows << 52 |
                    (uint64_t)id.board.cols << 48 | (uint64_t)id.ply << 40 | block;
    return checksum(bytes, size, seed);
}

size_t block_bound(const struct header *header)
{
    return (size_t)header->width * ZSTD_compressBound(header->block_length);
}

mtb_status block_compress(ZSTD_CCtx *zstd, const struct header *header, uint64_t block,
                          const uint8_t *planes, uint8_t *bytes, size_t *size)
{
    size_t count = header_block_values(header, block);
    *size = 0;
    for (int plane = 0; plane < header->width; plane++, planes += count) {
        size_t frame = ZSTD_compressCCtx(zstd, bytes + *size, ZSTD_compressBound(count), planes,
                                         count, header->level);
        if (ZSTD_isError(frame))
            return MTB_NO_MEMORY;
        *size += frame;
    }
    return MTB_OK;
}

bool block_decompress(ZSTD_DCtx *zstd, const struct header *header, uint64_t block,
                      const uint8_t *bytes, size_t size, uint8_t *planes)
{
    size_t count = header_block_values(header, block);
    for (int plane = 0; plane < header->width; plane++, planes += count) {
        /* The magic number keeps out skippable frames, and zstd's old formats with their
         * decoders. */
        if (size < 4 || load_le(bytes, 4) != ZSTD_MAGICNUMBER ||
            ZSTD_getFrameContentSize(bytes, size) != count)
            return false;
        size_t frame = ZSTD_findFrameCompressedSize(bytes, size);
        if (ZSTD_isError(frame) || ZSTD_decompressDCtx(zstd, planes, count, bytes, frame) != count)
            return false;
        bytes += frame;
        size -= frame;
    }
    return size == 0;
}

void entry_encode(struct entry entry, uint8_t bytes[ENTRY_BYTES])
{
    store_le(bytes, 8, entry.end);
    store_le(bytes + 8, 8, entry.checksum);
}

struct entry entry_decode(const uint8_t bytes[ENTRY_BYTES])
{
    return (struct entry){load_le(bytes, 8), load_le(bytes + 8, 8)};
}
