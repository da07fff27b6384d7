/* How a table is dealt out. It is cut into spans of whole blocks, and in round r, rank p takes span
 * r * ranks + p: it solves it, compresses it and writes it. So a rank holds an even share of a ply,
 * and a ply that nothing else needs is never held at all. No byte of a file depends on this. */
#pragma once

#include "format/header.h"

/* Large enough that waiting at the end of a round costs little, and small enough to stay in the
 * processor's cache between solving and compressing. */
enum {
    SPAN_BYTES_A_THREAD = 2 << 20,
    MAX_SPAN_BYTES = 8 << 20,
    BUFFER_PADDING = 64, /* for vectors that read past a row */
};

struct partition {
    struct header header;
    uint64_t row; /* values: the subsets of one shape */
    uint64_t ranks, rounds, span_blocks;
    /* The memory for one span: room for a row, its values, and room for another row. */
    size_t buffer_bytes;
};

struct partition partition_of(struct header header, int ranks, int threads);

/* A span's ends cut through rows. Both spans solve such a row, and it belongs to the first. Past
 * the end of the table, spans are empty. */
struct span {
    uint64_t first_block, blocks;
    uint64_t first_value, values;
    uint64_t first_shape, shapes;
};

struct span partition_span(const struct partition *partition, uint64_t round, int rank);

static inline size_t row_bytes(const struct partition *partition)
{
    return partition->row * (size_t)partition->header.width;
}

/* Which rank holds a shape's row, and where in its buffers, which lie round after round. */
struct row_place {
    uint64_t rank, offset;
};

static inline struct row_place partition_row(const struct partition *partition, uint64_t shape)
{
    uint64_t span_values = partition->span_blocks * partition->header.block_length;
    uint64_t value = shape * partition->row, span = value / span_values;
    return (struct row_place){span % partition->ranks,
                              span / partition->ranks * partition->buffer_bytes +
                                  row_bytes(partition) +
                                  value % span_values * (uint64_t)partition->header.width};
}
