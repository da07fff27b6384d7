#include "format/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/os/os.h"

enum {
    PAGE_ENTRIES = 256
};

static uint64_t count_pages(const struct header *header)
{
    return divide_up(header_blocks(header), PAGE_ENTRIES);
}

static mtb_status copy_out(const char *path, bool mapped, void *to, const uint8_t *from,
                           size_t size, mtb_error *error)
{
    if (!mapped)
        memcpy(to, from, size);
    else if (!mapped_copy(to, from, size))
        return FAIL(error, MTB_CORRUPT, "%s: it was cut short, or could not be read, while in use",
                    path);
    return MTB_OK;
}

mtb_status table_from_memory(const char *path, const void *bytes, size_t size, bool mapped,
                             struct table **table, mtb_error *error)
{
    struct header header;
    uint8_t start[HEADER_BYTES];
    if (size > 0)
        TRY(copy_out(path, mapped, start, bytes, smaller(size, sizeof start), error));
    TRY(header_decode(path, start, size, &header, error));
    size_t path_size = strlen(path) + 1;
    struct table *opened = calloc(1, sizeof *opened + path_size);
    if (!opened || !(opened->pages = calloc(count_pages(&header), sizeof *opened->pages))) {
        free(opened);
        return FAIL_MEMORY(error);
    }
    opened->header = header;
    opened->bytes = bytes;
    opened->mapped = mapped;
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

void table_free(struct table *table)
{
    if (!table)
        return;
    for (uint64_t page = 0; page < count_pages(&table->header); page++)
        free(table->pages[page]);
    free((void *)table->pages);
    free(table);
}

/* Finds a copy of the block's entry, which follows the entry before it or the header's end. */
static mtb_status find_entry(const struct table *table, uint64_t block, const uint8_t **entry,
                             mtb_error *error)
{
    _Atomic(uint8_t *) *slot = &table->pages[block / PAGE_ENTRIES];
    uint64_t first = block - block % PAGE_ENTRIES;
    uint8_t *page = atomic_load(slot);
    if (!page) {
        size_t size =
            (1 + smaller(header_blocks(&table->header) - first, PAGE_ENTRIES)) * ENTRY_BYTES;
        uint8_t *mine = malloc(size);
        mtb_status status =
            mine ? copy_out(table->path, table->mapped, mine,
                            table->bytes + entry_offset(first) - ENTRY_BYTES, size, error)
                 : FAIL_MEMORY(error);
        if (status == MTB_OK && atomic_compare_exchange_strong(slot, &page, mine))
            page = mine;
        else /* it failed, or another thread was first */
            free(mine);
        TRY(status);
    }
    *entry = page + (1 + block - first) * ENTRY_BYTES;
    return MTB_OK;
}

static mtb_status block_fault(const struct table *table, uint64_t block, const char *fault,
                              mtb_error *error)
{
    return FAIL(error, MTB_CORRUPT, "%s: damaged: block %" PRIu64 " %s", table->path, block, fault);
}

mtb_status table_copy_block(const struct table *table, uint64_t block, uint8_t **bytes,
                            size_t *size, mtb_error *error)
{
    const struct header *header = &table->header;
    const uint8_t *stored;
    *bytes = NULL;
    TRY(find_entry(table, block, &stored, error));
    uint64_t first = header_first_block_offset(header);
    uint64_t start = block ? entry_decode(stored - ENTRY_BYTES).end : first;
    struct entry entry = entry_decode(stored);
    bool is_last = block + 1 == header_blocks(header);
    if (start < first || start >= entry.end || entry.end > header->file_length ||
        is_last != (entry.end == header->file_length) ||
        entry.end - start > 2 * (uint64_t)header->block_length * (uint64_t)header->width)
        return block_fault(table, block, "has an impossible place in the directory", error);
    *size = entry.end - start;
    if (!(*bytes = malloc(*size)))
        return FAIL_MEMORY(error);
    TRY(copy_out(table->path, table->mapped, *bytes, table->bytes + start, *size, error));
    if (block_checksum(header, block, *bytes, *size) != entry.checksum)
        return block_fault(table, block, "does not match its checksum", error);
    return MTB_OK;
}

mtb_status table_read_block(const struct table *table, ZSTD_DCtx *zstd, uint64_t block,
                            uint8_t *planes, mtb_error *error)
{
    uint8_t *bytes;
    size_t size;
    mtb_status status = table_copy_block(table, block, &bytes, &size, error);
    if (status == MTB_OK && !block_decompress(zstd, &table->header, block, bytes, size, planes))
        status = block_fault(table, block, "does not decode to the right size", error);
    free(bytes);
    return status;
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
