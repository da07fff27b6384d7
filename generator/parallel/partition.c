#include "generator/parallel/partition.h"

#include "format/index.h"

struct partition partition_of(struct header header, int ranks, int threads)
{
    struct partition partition = {.header = header, .row = 1, .ranks = (uint64_t)ranks};
    if (header.id.kind == KIND_MARGINS) {
        struct ply_index index;
        index_init(&index, header.id.board, header.id.ply);
        partition.row = index.subsets;
    }
    uint64_t block_bytes = (uint64_t)header.block_length * (uint64_t)header.width;
    uint64_t most = smaller((uint64_t)threads * SPAN_BYTES_A_THREAD, MAX_SPAN_BYTES) / block_bytes;
    partition.rounds = divide_up(header_blocks(&header), partition.ranks * most);
    partition.span_blocks = divide_up(header_blocks(&header), partition.ranks * partition.rounds);
    partition.buffer_bytes =
        partition.span_blocks * block_bytes + 2 * row_bytes(&partition) + BUFFER_PADDING;
    return partition;
}

struct span partition_span(const struct partition *partition, uint64_t round, int rank)
{
    const struct header *header = &partition->header;
    struct span span = {.first_block =
                            (round * partition->ranks + (uint64_t)rank) * partition->span_blocks};
    if (span.first_block >= header_blocks(header))
        return (struct span){0};
    span.blocks = smaller(partition->span_blocks, header_blocks(header) - span.first_block);
    span.first_value = span.first_block * header->block_length;
    span.values = smaller(span.blocks * header->block_length, header->count - span.first_value);
    span.first_shape = span.first_value / partition->row;
    span.shapes = divide_up(span.first_value + span.values, partition->row) - span.first_shape;
    return span;
}
