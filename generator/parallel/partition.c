#include "generator/parallel/partition.h"

#include "format/index.h"

struct layout layout_of(struct header header, int ranks, int threads)
{
    struct layout layout = {.header = header, .row = 1, .ranks = (uint64_t)ranks};
    if (header.id.kind == KIND_MARGINS) {
        struct ply_index index;
        index_init(&index, header.id.board, header.id.ply);
        layout.row = index.subsets;
    }
    uint64_t block_bytes = (uint64_t)header.block_length * (uint64_t)header.width;
    uint64_t most = smaller((uint64_t)threads * SPAN_BYTES_A_THREAD, MAX_SPAN_BYTES) / block_bytes;
    layout.rounds = divide_up(header_blocks(&header), layout.ranks * most);
    layout.span_blocks = divide_up(header_blocks(&header), layout.ranks * layout.rounds);
    layout.buffer_bytes =
        layout.span_blocks * block_bytes + 2 * row_bytes(&layout) + BUFFER_PADDING;
    return layout;
}

struct span layout_span(const struct layout *layout, uint64_t round, int rank)
{
    const struct header *header = &layout->header;
    struct span span = {.first_block =
                            (round * layout->ranks + (uint64_t)rank) * layout->span_blocks};
    if (span.first_block >= header_blocks(header))
        return (struct span){0};
    span.blocks = smaller(layout->span_blocks, header_blocks(header) - span.first_block);
    span.first_value = span.first_block * header->block_length;
    span.values = smaller(span.blocks * header->block_length, header->count - span.first_value);
    span.first_shape = span.first_value / layout->row;
    span.shapes = divide_up(span.first_value + span.values, layout->row) - span.first_shape;
    return span;
}
