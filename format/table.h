/* A table file in memory, and its blocks. Opening reads the header alone; each block is checked
 * when it is decoded. Threads can share a table with no locks.
 *
 * Another process may change a mapped file, or cut it short. So bytes are never used in place: they
 * are copied out once, and the copy is checked and decoded. */
#pragma once

#include <stdatomic.h>

#include "format/block.h"
#include "format/index.h"

struct table {
    struct header header;
    const uint8_t *bytes;
    bool mapped;            /* or else the bytes are the caller's */
    int block_shift;        /* log2 of the block length */
    int32_t least, most;    /* the values that the game allows */
    struct ply_index index; /* of a table of margins */
    /* Copies of the directory, a page at a time, each made when it is first needed. They spare a
     * lookup one of its two calls to the system, and take 16 bytes a block at most. */
    _Atomic(uint8_t *) *pages;
    char path[];
};

/* Makes a table for table_free. The bytes must outlive it. `path` is only for messages. */
mtb_status table_from_memory(const char *path, const void *bytes, size_t size, bool mapped,
                             struct table **table, mtb_error *error);

/* Leaves the bytes alone. NULL is allowed. */
void table_free(struct table *table);

/* Copies a block's stored bytes, and checks them against the directory. The caller frees the copy,
 * even after a failure. */
mtb_status table_copy_block(const struct table *table, uint64_t block, uint8_t **bytes,
                            size_t *size, mtb_error *error);

/* Checks and decodes one block. `planes` has room for its values. */
mtb_status table_read_block(const struct table *table, ZSTD_DCtx *zstd, uint64_t block,
                            uint8_t *planes, mtb_error *error);

/* Fails for a value that no game can give, which would overflow sums further on. */
mtb_status table_refuse_value(const struct table *table, uint64_t index, int32_t value,
                              mtb_error *error);

static inline bool table_allows(const struct table *table, int32_t value)
{
    return value >= table->least && value <= table->most;
}

/* Checks `count` blocks from `first` on and the range of their values, and adds their part of the
 * content hash to `hash`. Unless `values` is NULL, it receives them at the table's width. */
mtb_status table_check_blocks(const struct table *table, uint64_t first, uint64_t count,
                              void *values, uint64_t *hash, mtb_error *error);

/* Compares the sum of all blocks' parts with the header. */
mtb_status table_check_hash(const struct table *table, uint64_t hash, mtb_error *error);

/* Checks every byte. */
mtb_status table_check(const struct table *table, mtb_error *error);
