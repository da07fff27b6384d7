/* A table file, and its blocks. Opening reads the header alone; each block is checked when it is
 * decoded. Threads can share a table with no locks. */
#pragma once

#include "base/os/os.h"
#include "format/block.h"
#include "format/index.h"

/* Where a table's bytes are. */
struct storage {
    enum {
        STORED_IN_FILE,    /* which is read by position */
        STORED_IN_MAPPING, /* of a file that is closed */
        STORED_BY_CALLER
    } kind;
    struct file file; /* its size holds for all three */
    const uint8_t *bytes;
};

struct table {
    struct header header;
    struct storage storage;
    int block_shift;        /* log2 of the block length */
    int32_t least, most;    /* the values that the game allows */
    struct ply_index index; /* of a table of margins */
    char path[];
};

/* Makes a table, which takes the storage over even if that fails. `path` is only for messages. */
mtb_status table_new(const char *path, struct storage storage, struct table **table,
                     mtb_error *error);

/* NULL is allowed. */
void table_close(struct table *table);

/* Tells the system whether a pass through the whole table is about to begin. */
void table_read_ahead(const struct table *table, bool wanted);

/* Checks one block's stored bytes against the directory. */
mtb_status table_check_stored(const struct table *table, uint64_t block, mtb_error *error);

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
