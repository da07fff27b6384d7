#include "format/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static void storage_release(struct storage storage)
{
    if (storage.kind == STORED_IN_FILE)
        (void)file_close(storage.file); /* it was only read, and each read was checked */
    else if (storage.kind == STORED_IN_MAPPING)
        file_unmap(storage.bytes, storage.file.size);
}

/* Gives some bytes that lie within the table. `buffer` has room for them, if they are in a file. */
static mtb_status storage_read(const struct storage *storage, const char *path, uint64_t offset,
                               size_t size, uint8_t *buffer, const uint8_t **bytes,
                               mtb_error *error)
{
    *bytes = storage->kind == STORED_IN_FILE ? buffer : storage->bytes + offset;
    for (size_t done = 0; storage->kind == STORED_IN_FILE && done < size;) {
        int64_t count = file_read(storage->file, offset + done, buffer + done, size - done);
        if (count < 0)
            return FAIL_IO(error, path, "read");
        if (count == 0)
            return FAIL(error, MTB_CORRUPT, "%s: it was cut short while in use", path);
        done += (size_t)count;
    }
    return MTB_OK;
}

static mtb_status read_header(const struct storage *storage, const char *path,
                              struct header *header, mtb_error *error)
{
    uint8_t buffer[HEADER_BYTES];
    const uint8_t *bytes;
    TRY(storage_read(storage, path, 0, smaller(storage->file.size, HEADER_BYTES), buffer, &bytes,
                     error));
    return header_decode(path, bytes, storage->file.size, header, error);
}

mtb_status table_new(const char *path, struct storage storage, struct table **table,
                     mtb_error *error)
{
    struct header header;
    size_t path_size = strlen(path) + 1;
    mtb_status status = read_header(&storage, path, &header, error);
    struct table *opened = status == MTB_OK ? calloc(1, sizeof *opened + path_size) : NULL;
    if (!opened) {
        storage_release(storage);
        return status == MTB_OK ? FAIL_MEMORY(error) : status;
    }
    opened->header = header;
    opened->storage = storage;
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

void table_close(struct table *table)
{
    if (table)
        storage_release(table->storage);
    free(table);
}

/* For a file that is read by position, the system sees that by itself. */
void table_read_ahead(const struct table *table, bool wanted)
{
    if (table->storage.kind == STORED_IN_MAPPING)
        file_read_ahead(table->storage.bytes, table->storage.file.size, wanted);
}

static mtb_status block_fault(const struct table *table, uint64_t block, const char *fault,
                              mtb_error *error)
{
    return FAIL(error, MTB_CORRUPT, "%s: damaged: block %" PRIu64 " %s", table->path, block, fault);
}

/* A block as it is stored. */
struct stored_block {
    const uint8_t *bytes;
    size_t size;
    uint8_t *copy; /* for the caller to free, even after a failure */
};

static mtb_status fetch_block(const struct table *table, uint64_t block,
                              struct stored_block *stored, mtb_error *error)
{
    const struct header *header = &table->header;
    const struct storage *storage = &table->storage;
    uint8_t buffer[2 * ENTRY_BYTES];
    const uint8_t *entries; /* the one before the block's, or the header's end, and its own */
    TRY(storage_read(storage, table->path, entry_offset(block) - ENTRY_BYTES, sizeof buffer, buffer,
                     &entries, error));
    uint64_t first = header_first_block_offset(header);
    uint64_t start = block ? entry_decode(entries).end : first;
    struct entry entry = entry_decode(entries + ENTRY_BYTES);
    bool is_last = block + 1 == header_blocks(header);
    if (start < first || start >= entry.end || entry.end > header->file_length ||
        is_last != (entry.end == header->file_length) ||
        entry.end - start > 2 * (uint64_t)header->block_length * (uint64_t)header->width)
        return block_fault(table, block, "has an impossible place in the directory", error);
    stored->size = entry.end - start;
    if (storage->kind == STORED_IN_FILE && !(stored->copy = malloc(stored->size)))
        return FAIL_MEMORY(error);
    TRY(storage_read(storage, table->path, start, stored->size, stored->copy, &stored->bytes,
                     error));
    if (block_checksum(header, block, stored->bytes, stored->size) != entry.checksum)
        return block_fault(table, block, "does not match its checksum", error);
    return MTB_OK;
}

mtb_status table_check_stored(const struct table *table, uint64_t block, mtb_error *error)
{
    struct stored_block stored = {0};
    mtb_status status = fetch_block(table, block, &stored, error);
    free(stored.copy);
    return status;
}

mtb_status table_read_block(const struct table *table, ZSTD_DCtx *zstd, uint64_t block,
                            uint8_t *planes, mtb_error *error)
{
    struct stored_block stored = {0};
    mtb_status status = fetch_block(table, block, &stored, error);
    if (status == MTB_OK &&
        !block_decompress(zstd, &table->header, block, stored.bytes, stored.size, planes))
        status = block_fault(table, block, "does not decode to the right size", error);
    free(stored.copy);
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
    struct extremes found = planes_join(planes, width, count, values);
    if (table_allows(table, found.least) && table_allows(table, found.most))
        return MTB_OK;
    size_t i = 0;
    while (table_allows(table, value_at(values, width, i)))
        i++;
    return table_refuse_value(table, (block << table->block_shift) + i, value_at(values, width, i),
                              error);
}

mtb_status table_check_blocks(const struct table *table, uint64_t first, uint64_t count,
                              void *values, uint64_t *hash, mtb_error *error)
{
    size_t block_bytes = (size_t)table->header.block_length * (size_t)table->header.width;
    uint8_t *planes = malloc(2 * block_bytes); /* and room for values that are not wanted */
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    mtb_status status = planes && zstd ? MTB_OK : FAIL_MEMORY(error);
    for (uint64_t i = 0; i < count && status == MTB_OK; i++) {
        status = table_read_block(table, zstd, first + i, planes, error);
        if (status != MTB_OK)
            break;
        *hash += block_content_hash(&table->header, first + i, planes);
        void *to = values ? (char *)values + i * block_bytes : (char *)planes + block_bytes;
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
