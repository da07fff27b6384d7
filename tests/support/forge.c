#include "tests/support/forge.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "format/block.h"
#include "format/checksum.h"

void repair_checksums(uint8_t *file, size_t size)
{
    struct header header;
    if (size < HEADER_BYTES)
        return;
    store_le(file + HEADER_CHECKSUM_AT, 8, checksum(file, HEADER_CHECKSUM_AT, 0));
    if (header_decode("", file, size, &header, NULL) != MTB_OK)
        return;
    uint64_t start = header_first_block_offset(&header);
    for (uint64_t block = 0; block < header_blocks(&header); block++) {
        struct entry entry = entry_decode(file + entry_offset(block));
        if (start <= entry.end && entry.end <= size)
            entry.checksum = block_checksum(&header, block, file + start, entry.end - start);
        entry_encode(entry, file + entry_offset(block));
        start = entry.end;
    }
}

uint8_t *forge_table(struct header header, const int32_t *values, size_t *size)
{
    size_t end = header_first_block_offset(&header), length = 0;
    uint8_t *file = malloc(end + header_blocks(&header) * block_bound(&header));
    uint8_t *planes = malloc((size_t)header.block_length * MAX_WIDTH);
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    bool ready = file && planes && zstd;
    header.content_hash = 0;
    for (uint64_t block = 0; ready && block < header_blocks(&header); block++) {
        size_t count = header_block_values(&header, block);
        for (size_t i = 0; i < count * (size_t)header.width; i++)
            planes[i] = (uint8_t)((uint32_t)values[block * header.block_length + i % count] >>
                                  8 * (i / count));
        header.content_hash += block_content_hash(&header, block, planes);
        ready = block_compress(zstd, &header, block, planes, file + end, &length) == MTB_OK;
        end += length;
        entry_encode((struct entry){.end = end}, file + entry_offset(block));
    }
    ZSTD_freeCCtx(zstd);
    free(planes);
    if (!ready) {
        free(file);
        return NULL;
    }
    *size = header.file_length = end;
    header_encode(&header, file);
    repair_checksums(file, end);
    return file;
}
