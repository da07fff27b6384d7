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

struct layout {
    struct header header;
    uint64_t row; /* values: the subsets of one shape */
    uint64_t ranks, rounds, span_blocks;
    /* The memory for one span: room for a row, its values, and room for another row. */
    size_t buffer_bytes;
};

struct layout layout_of(struct header header, int ranks, int threads);

/* A span's ends cut through rows. Both spans solve such a row, and it belongs to the first. Past
 * the end of the table, spans are empty. */
struct span {
    uint64_t first_block, blocks;
    uint64_t first_value, values;
    uint64_t first_shape, shapes;
};

struct span layout_span(const struct layout *layout, uint64_t round, int rank);

static inline size_t row_bytes(const struct layout *layout)
{
    return layout->row * (size_t)layout->header.width;
}

/* Which rank holds a shape's row, and where in its buffers, which lie round after round. */
struct row_place {
    uint64_t rank, offset;
};

static inline struct row_place layout_row(const struct layout *layout, uint64_t shape)
{
    uint64_t span_values = layout->span_blocks * layout->header.block_length;
    uint64_t value = shape * layout->row, span = value / span_values;
    return (struct row_place){span % layout->ranks,
                              span / layout->ranks * layout->buffer_bytes + row_bytes(layout) +
                                  value % span_values * (uint64_t)layout->header.width};
}
