#include "format/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"

mtb_status table_from_memory(const char *path, const void *bytes, size_t size, struct table **table,
                             mtb_error *error)
{
    struct header header;
    TRY(header_decode(path, bytes, size, &header, error));
    size_t path_size = strlen(path) + 1;
    struct table *opened = calloc(1, sizeof *opened + path_size);
    if (!opened)
        return FAIL_MEMORY(error);
    opened->header = header;
    opened->bytes = bytes;
    opened->block_shift = __builtin_ctz(header.block_length);
    memcpy(opened->path, path, path_size);
    if (header.id.kind == KIND_MARGINS) {
        index_init(&opened->index, header.id.board, header.id.ply);
        opened->most = board_max_score(header.id.board);
        opened->least = -opened->most;
    } else {
        opened->most = 2 * (int32_t)header.count - 1;
    }
    *table = opened;
    return MTB_OK;
}

static mtb_status block_fault(const struct table *table, uint64_t block, const char *fault,
                              mtb_error *error)
{
    return FAIL(error, MTB_CORRUPT, "%s: damaged: block %" PRIu64 " %s", table->path, block, fault);
}

mtb_status table_find_block(const struct table *table, uint64_t block, const uint8_t **bytes,
                            size_t *size, mtb_error *error)
{
    const struct header *header = &table->header;
    uint64_t first = header_first_block_offset(header);
    uint64_t start = block ? entry_decode(table->bytes + entry_offset(block - 1)).end : first;
    struct entry entry = entry_decode(table->bytes + entry_offset(block));
    bool is_last = block + 1 == header_blocks(header);
    if (start < first || start >= entry.end || entry.end > header->file_length ||
        is_last != (entry.end == header->file_length) ||
        entry.end - start > 2 * (uint64_t)header->block_length * (uint64_t)header->width)
        return block_fault(table, block, "has an impossible place in the directory", error);
    *bytes = table->bytes + start;
    *size = entry.end - start;
    if (block_checksum(header, block, *bytes, *size) != entry.checksum)
        return block_fault(table, block, "does not match its checksum", error);
    return MTB_OK;
}

mtb_status table_read_block(const struct table *table, ZSTD_DCtx *zstd, uint64_t block,
                            uint8_t *planes, mtb_error *error)
{
    const uint8_t *bytes;
    size_t size;
    TRY(table_find_block(table, block, &bytes, &size, error));
    if (!block_decompress(zstd, &table->header, block, bytes, size, planes))
        return block_fault(table, block, "does not decode to the right size", error);
    return MTB_OK;
}

mtb_status table_refuse_value(const struct table *table, uint64_t index, int32_t value,
                              mtb_error *error)
{
    return FAIL(error, MTB_CORRUPT, "%s: damaged: value %" PRIu64 " is %" PRId32 ", out of range",
                table->path, index, value);
}

static mtb_status unpack_block(const struct table *table, uint64_t block, const uint8_t *planes,
                               void *values, mtb_error *error)
{
    size_t count = header_block_values(&table->header, block);
    int width = table->header.width;
    for (size_t i = 0; i < count; i++) {
        int32_t value = planes_value(planes, width, count, i);
        if (!table_allows(table, value))
            return table_refuse_value(table, (block << table->block_shift) + i, value, error);
        if (values)
            value_set(values, width, i, value);
    }
    return MTB_OK;
}

mtb_status table_check_blocks(const struct table *table, uint64_t first, uint64_t count,
                              void *values, uint64_t *hash, mtb_error *error)
{
    size_t block_bytes = (size_t)table->header.block_length * (size_t)table->header.width;
    uint8_t *planes = malloc(block_bytes);
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    mtb_status status = planes && zstd ? MTB_OK : FAIL_MEMORY(error);
    for (uint64_t i = 0; i < count && status == MTB_OK; i++) {
        status = table_read_block(table, zstd, first + i, planes, error);
        if (status != MTB_OK)
            break;
        *hash += block_content_hash(&table->header, first + i, planes);
        void *to = values ? (char *)values + i * block_bytes : NULL;
        status = unpack_block(table, first + i, planes, to, error);
    }
    ZSTD_freeDCtx(zstd);
    free(planes);
    return status;
}

mtb_status table_check_hash(const struct table *table, uint64_t hash, mtb_error *error)
{
    if (hash != table->header.content_hash)
        return FAIL(error, MTB_CORRUPT, "%s: damaged: its values do not match its content hash",
                    table->path);
    return MTB_OK;
}

mtb_status table_check(const struct table *table, mtb_error *error)
{
    uint64_t hash = 0;
    TRY(table_check_blocks(table, 0, header_blocks(&table->header), NULL, &hash, error));
    return table_check_hash(table, hash, error);
}
