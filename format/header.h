/* The 64 bytes that open a table file, and the layout that follows from them. See SPEC.md. */
#pragma once

#include "base/arithmetic.h"
#include "format/board.h"
#include "format/width.h"

enum {
    FORMAT_VERSION = 1,
    HEADER_BYTES = 64,
    HEADER_CHECKSUM_AT = 56,
    ENTRY_BYTES = 16,
    MIN_BLOCK_LENGTH = 1024,
    SHORT_BLOCK_LENGTH = 2048,
    DEFAULT_BLOCK_LENGTH = 8192,
    MAX_BLOCK_LENGTH = 65536,
    MAX_WIDTH = 4,
};

enum table_kind {
    KIND_MARGINS = 1,
    KIND_GRUNDY = 2
};

/* Which table a file holds. The stone table's board and ply are all zeros. */
struct table_id {
    enum table_kind kind;
    mtb_board board;
    int ply;
};

static inline struct table_id ply_id(mtb_board board, int ply)
{
    return (struct table_id){KIND_MARGINS, board, ply};
}

static inline struct table_id stones_id(void)
{
    return (struct table_id){.kind = KIND_GRUNDY};
}

static inline bool table_id_equal(struct table_id a, struct table_id b)
{
    return a.kind == b.kind && board_equal(a.board, b.board) && a.ply == b.ply;
}

/* Steps through every table there could be: the stone table, and then each board's plies. Start
 * from stones_id(). False after the last. */
bool table_id_next(struct table_id *id);

/* Where the table belongs in a folder of tables: "3x3/ply-04.mtb" or "stones.mtb". */
struct table_name {
    char text[32];
};
struct table_name table_name(struct table_id id);

struct header {
    struct table_id id;
    int width; /* bytes a value */
    uint64_t count;
    uint32_t block_length;
    int32_t level; /* zstd's, for the record: readers do not need it */
    uint64_t file_length;
    uint64_t content_hash;
};

/* Headers for new tables, complete but for the file length and the content hash. */
struct header header_for_ply(mtb_board board, int ply, int level);
struct header header_for_stones(uint32_t piles, int level);

void header_encode(const struct header *header, uint8_t bytes[HEADER_BYTES]);

/* Reads and checks the header of a file of `size` bytes, given the first HEADER_BYTES of them. */
mtb_status header_decode(const char *path, const uint8_t *file, size_t size, struct header *header,
                         mtb_error *error);

static inline uint64_t header_blocks(const struct header *header)
{
    return divide_up(header->count, header->block_length);
}

/* Only the last block can be short. */
static inline size_t header_block_values(const struct header *header, uint64_t block)
{
    return smaller(header->block_length, header->count - block * header->block_length);
}

static inline uint64_t entry_offset(uint64_t block)
{
    return HEADER_BYTES + block * ENTRY_BYTES;
}

static inline uint64_t header_first_block_offset(const struct header *header)
{
    return entry_offset(header_blocks(header));
}
