#include "generator/output/writer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "format/block.h"
#include "generator/output/temporary.h"
#include "generator/parallel/openmp.h"
#include "generator/parallel/pages.h"

enum {
    CHUNK_BLOCKS = 4, /* what a thread takes at a time */
    MAX_CHUNKS = MAX_SPAN_BYTES / (2 * SHORT_BLOCK_LENGTH * CHUNK_BLOCKS),
};

/* A compressed span. Each chunk's blocks lie together, from a fixed place in `memory`. */
struct packed_span {
    struct span span;
    uint64_t offset; /* in the file */
    struct pages memory;
    struct entry entries[MAX_CHUNKS * CHUNK_BLOCKS]; /* whose ends are at first within the chunk */
};

struct compressor {
    ZSTD_CCtx *zstd;
    uint8_t *planes;
};

/* One thread writes the last round's span while the others fill this round's. */
struct writer {
    struct run *run;
    struct header header;
    struct temporary temporary; /* open once its run is set */
    struct packed_span packed_spans[2], *filling, *filled;
    size_t compressor_count;
    struct compressor compressors[];
};

static size_t block_bytes(const struct header *header)
{
    return (size_t)header->block_length * (size_t)header->width;
}

uint64_t writer_disk(const struct header *header)
{
    /* Bytes a value, by its width. Boards of two lines repeat themselves more. */
    mtb_board board = header->id.board;
    double size = board.rows == 2 || board.cols == 2 ? (header->width == 2 ? 1.05 : 1.3)
                                                     : (header->width == 2 ? 1.26 : 2.0);
    if (header->level < 0)
        size = header->width;
    return header_first_block_offset(header) + (uint64_t)((double)header->count * size) + 128;
}

/* One for each thread or, where a span has fewer chunks than that, for each chunk. */
static size_t compressors_for(const struct partition *partition, int threads)
{
    return smaller((uint64_t)threads, divide_up(partition->span_blocks, CHUNK_BLOCKS));
}

/* What zstd 1.5 holds to compress one plane. */
static uint64_t zstd_bytes(int level)
{
    return (level <= 2 ? 110U : level <= 10 ? 170U : 340U) << 10;
}

uint64_t writer_memory(const struct partition *partition, int threads)
{
    uint64_t compressor = zstd_bytes(partition->header.level) + block_bytes(&partition->header);
    /* A chunk touches the pages that it compresses into, and on average most of two more. */
    uint64_t blocks = header_blocks(&partition->header);
    uint64_t packed =
        (writer_disk(&partition->header) / blocks + 4096 / CHUNK_BLOCKS) * partition->span_blocks;
    return smaller(partition->rounds, 2) * packed +
           compressors_for(partition, threads) * compressor;
}

static size_t chunk_count(const struct packed_span *packed)
{
    return divide_up(packed->span.blocks, CHUNK_BLOCKS);
}

static size_t chunk_end(const struct packed_span *packed, size_t chunk)
{
    return smaller((chunk + 1) * CHUNK_BLOCKS, packed->span.blocks);
}

static size_t chunk_size(const struct packed_span *packed, size_t chunk)
{
    return packed->entries[chunk_end(packed, chunk) - 1].end;
}

static uint8_t *chunk_bytes(const struct writer *writer, const struct packed_span *packed,
                            size_t chunk)
{
    return packed->memory.bytes + chunk * CHUNK_BLOCKS * block_bound(&writer->header);
}

static mtb_status write_packed_span(struct writer *writer, const struct packed_span *packed)
{
    uint8_t directory[MAX_CHUNKS * CHUNK_BLOCKS][ENTRY_BYTES];
    struct iovec chunks[MAX_CHUNKS], entries = {directory, packed->span.blocks * ENTRY_BYTES};
    uint64_t offset = packed->offset;
    double started = clock_seconds();
    for (size_t chunk = 0; chunk < chunk_count(packed); chunk++) {
        for (size_t i = chunk * CHUNK_BLOCKS; i < chunk_end(packed, chunk); i++)
            entry_encode(
                (struct entry){offset + packed->entries[i].end, packed->entries[i].checksum},
                directory[i]);
        chunks[chunk] =
            (struct iovec){chunk_bytes(writer, packed, chunk), chunk_size(packed, chunk)};
        offset += chunk_size(packed, chunk);
    }
    TRY(temporary_write(&writer->temporary, chunks, chunk_count(packed), packed->offset));
    TRY(temporary_write(&writer->temporary, &entries, entries.iov_len > 0,
                        entry_offset(packed->span.first_block)));
    writer->run->figures.writing += clock_seconds() - started;
    return MTB_OK;
}

static bool compress_chunk(struct writer *writer, size_t chunk, const uint8_t *values,
                           uint64_t *hash)
{
    const struct header *header = &writer->header;
    bool by_thread = writer->compressor_count == (size_t)writer->run->options.threads;
    const struct compressor *compressor =
        &writer->compressors[by_thread ? (size_t)omp_get_thread_num() : chunk];
    struct packed_span *packed = writer->filling;
    uint8_t *bytes = chunk_bytes(writer, packed, chunk);
    for (size_t i = chunk * CHUNK_BLOCKS, end = 0, size; i < chunk_end(packed, chunk);
         i++, end += size) {
        uint64_t block = packed->span.first_block + i;
        planes_split(values + i * block_bytes(header), header->width,
                     header_block_values(header, block), compressor->planes);
        *hash += block_content_hash(header, block, compressor->planes);
        if (block_compress(compressor->zstd, header, block, compressor->planes, bytes + end,
                           &size) != MTB_OK)
            return false;
        packed->entries[i] =
            (struct entry){end + size, block_checksum(header, block, bytes + end, size)};
    }
    return true;
}

mtb_status writer_add(struct writer *writer, struct span span, const void *values)
{
    struct run *run = writer->run;
    struct packed_span *packed = writer->filling;
    packed->span = span;
    mtb_status status = MTB_OK;
    uint64_t hash = 0, size = 0;
    bool compressed = true;
    double started = clock_seconds();
#pragma omp parallel for schedule(dynamic) reduction(+ : hash) reduction(&& : compressed)
    for (size_t task = 0; task <= chunk_count(packed); task++) {
        if (task > 0)
            compressed = compress_chunk(writer, task - 1, values, &hash) && compressed;
        else if (writer->filled->span.blocks > 0 &&
                 (status = write_packed_span(writer, writer->filled)) == MTB_OK)
            status = temporary_start_sync(&writer->temporary);
    }
    run->figures.compressing += clock_seconds() - started;
    TRY(run_agree(run, compressed ? status : FAIL_MEMORY(&run->error)));
    for (size_t chunk = 0; chunk < chunk_count(packed); chunk++)
        size += chunk_size(packed, chunk);
    packed->offset = writer->header.file_length + comm_sum_before(&run->comm, size);
    writer->header.file_length += comm_sum(size);
    writer->header.content_hash += hash;
    writer->filling = writer->filled;
    writer->filled = packed;
    return MTB_OK;
}

static mtb_status allocate(struct run *run, const struct partition *partition, struct writer **made)
{
    size_t count = compressors_for(partition, run->options.threads);
    struct writer *writer = *made = calloc(1, sizeof *writer + count * sizeof *writer->compressors);
    if (!writer)
        return FAIL_MEMORY(&run->error);
    writer->run = run;
    writer->compressor_count = count;
    writer->header = partition->header;
    writer->header.file_length = header_first_block_offset(&partition->header);
    writer->filling = &writer->packed_spans[0];
    writer->filled = &writer->packed_spans[1];
    bool ready = true;
    for (int i = 0; i < 2; i++) {
        writer->packed_spans[i].memory =
            pages_new(partition->span_blocks * block_bound(&partition->header));
        ready = ready && writer->packed_spans[i].memory.bytes;
    }
    for (struct compressor *each = writer->compressors; each < writer->compressors + count;
         each++) {
        *each = (struct compressor){ZSTD_createCCtx(), malloc(block_bytes(&partition->header))};
        ready = ready && each->zstd && each->planes;
    }
    return ready ? MTB_OK : FAIL_MEMORY(&run->error);
}

static void release(struct writer *writer)
{
    for (size_t i = 0; i < writer->compressor_count; i++) {
        ZSTD_freeCCtx(writer->compressors[i].zstd);
        free(writer->compressors[i].planes);
    }
    pages_free(&writer->packed_spans[0].memory);
    pages_free(&writer->packed_spans[1].memory);
    free(writer);
}

mtb_status writer_open(struct run *run, const struct partition *partition, struct writer **writer)
{
    TRY(run_agree(run, allocate(run, partition, writer)));
    return temporary_open(&(*writer)->temporary, run, partition->header.id);
}

static mtb_status complete(struct writer *writer)
{
    uint8_t header[HEADER_BYTES];
    writer->header.content_hash = comm_sum(writer->header.content_hash);
    writer->run->figures.bytes_written += writer->header.file_length;
    header_encode(&writer->header, header);
    TRY(write_packed_span(writer, writer->filled));
    if (!comm_is_root(&writer->run->comm))
        return MTB_OK;
    return temporary_write(&writer->temporary, &(struct iovec){header, sizeof header}, 1, 0);
}

mtb_status writer_close(struct writer *writer, mtb_status status)
{
    if (!writer)
        return status;
    double started = clock_seconds();
    if (writer->temporary.run)
        status = temporary_close(&writer->temporary, status == MTB_OK ? complete(writer) : status);
    writer->run->figures.syncing += clock_seconds() - started;
    release(writer);
    return status;
}
