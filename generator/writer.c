#include "generator/writer.h"

#include <aio.h>
#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "format/block.h"
#include "format/clock.h"
#include "format/error.h"
#include "generator/machine.h"

enum {
    CHUNK_BLOCKS = 4, /* what a thread takes at a time */
    MAX_CHUNKS = MAX_SPAN_BYTES / (2 * DEFAULT_BLOCK_LENGTH * CHUNK_BLOCKS),
};

/* A compressed span. Each chunk's blocks lie together, from a fixed place in `memory`. */
struct parcel {
    struct span span;
    uint64_t offset; /* in the file */
    struct pages memory;
    struct entry entries[MAX_CHUNKS * CHUNK_BLOCKS]; /* whose ends are at first within the chunk */
};

struct compressor {
    ZSTD_CCtx *zstd;
    uint8_t *planes;
};

/* One thread writes the last round's parcel while the others fill this round's. */
struct writer {
    struct run *run;
    struct header header;
    struct path path;
    int file;
    bool syncing;
    struct aiocb sync;
    struct parcel parcels[2], *filling, *filled;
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

uint64_t writer_memory(const struct layout *layout, int threads)
{
    enum {
        ZSTD_BYTES = 160 << 10
    };
    /* A chunk touches the pages that it compresses into, and on average most of two more. */
    uint64_t blocks = header_blocks(&layout->header);
    uint64_t parcel =
        (writer_disk(&layout->header) / blocks + 4096 / CHUNK_BLOCKS) * layout->span_blocks;
    return smaller(layout->rounds, 2) * parcel + smaller((uint64_t)threads, blocks) * ZSTD_BYTES;
}

/* Writes the pieces one after another, and uses them up. */
static mtb_status write_at(const struct writer *writer, struct iovec *pieces, size_t count,
                           uint64_t offset)
{
    while (count > 0) {
        ssize_t written = pwritev(writer->file, pieces, (int)count, (off_t)offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return write_failed(writer->path.text, "write", &writer->run->error);
        offset += (uint64_t)written;
        size_t left = (size_t)written;
        for (; count > 0 && left >= pieces->iov_len; pieces++, count--)
            left -= pieces->iov_len;
        if (count > 0)
            *pieces = (struct iovec){(char *)pieces->iov_base + left, pieces->iov_len - left};
    }
    return MTB_OK;
}

static size_t chunk_count(const struct parcel *parcel)
{
    return divide_up(parcel->span.blocks, CHUNK_BLOCKS);
}

static size_t chunk_end(const struct parcel *parcel, size_t chunk)
{
    return smaller((chunk + 1) * CHUNK_BLOCKS, parcel->span.blocks);
}

static size_t chunk_size(const struct parcel *parcel, size_t chunk)
{
    return parcel->entries[chunk_end(parcel, chunk) - 1].end;
}

static uint8_t *chunk_bytes(const struct writer *writer, const struct parcel *parcel, size_t chunk)
{
    return parcel->memory.bytes + chunk * CHUNK_BLOCKS * block_bound(&writer->header);
}

static mtb_status write_parcel(struct writer *writer, const struct parcel *parcel)
{
    uint8_t directory[MAX_CHUNKS * CHUNK_BLOCKS][ENTRY_BYTES];
    struct iovec chunks[MAX_CHUNKS], entries = {directory, parcel->span.blocks * ENTRY_BYTES};
    uint64_t offset = parcel->offset;
    double started = clock_seconds();
    for (size_t chunk = 0; chunk < chunk_count(parcel); chunk++) {
        for (size_t i = chunk * CHUNK_BLOCKS; i < chunk_end(parcel, chunk); i++)
            entry_encode(
                (struct entry){offset + parcel->entries[i].end, parcel->entries[i].checksum},
                directory[i]);
        chunks[chunk] =
            (struct iovec){chunk_bytes(writer, parcel, chunk), chunk_size(parcel, chunk)};
        offset += chunk_size(parcel, chunk);
    }
    TRY(write_at(writer, chunks, chunk_count(parcel), parcel->offset));
    TRY(write_at(writer, &entries, entries.iov_len > 0, entry_offset(parcel->span.first_block)));
    writer->run->figures.writing += clock_seconds() - started;
    return MTB_OK;
}

/* Waits for the sync that is running, if any. False, with errno set, if it failed. */
static bool finish_sync(struct writer *writer)
{
    if (!writer->syncing)
        return true;
    int result;
    while ((result = aio_error(&writer->sync)) == EINPROGRESS)
        (void)aio_suspend((const struct aiocb *[]){&writer->sync}, 1, NULL);
    writer->syncing = false;
    bool synced = aio_return(&writer->sync) == 0;
    errno = result;
    return synced;
}

/* Keeps the disk busy while solving goes on, so that the sync at the end has little to do. If none
 * can be started, that one does it all. */
static mtb_status write_and_start_sync(struct writer *writer, const struct parcel *parcel)
{
    TRY(write_parcel(writer, parcel));
    if (parcel->span.blocks == 0 || (writer->syncing && aio_error(&writer->sync) == EINPROGRESS))
        return MTB_OK;
    if (!finish_sync(writer))
        return write_failed(writer->path.text, "sync", &writer->run->error);
    writer->sync =
        (struct aiocb){.aio_fildes = writer->file, .aio_sigevent.sigev_notify = SIGEV_NONE};
    writer->syncing = aio_fsync(O_DSYNC, &writer->sync) == 0;
    return MTB_OK;
}

static bool compress_chunk(struct writer *writer, size_t chunk, const uint8_t *values,
                           uint64_t *hash)
{
    const struct header *header = &writer->header;
    const struct compressor *compressor = &writer->compressors[omp_get_thread_num()];
    struct parcel *parcel = writer->filling;
    uint8_t *bytes = chunk_bytes(writer, parcel, chunk);
    for (size_t i = chunk * CHUNK_BLOCKS, end = 0, size; i < chunk_end(parcel, chunk);
         i++, end += size) {
        uint64_t block = parcel->span.first_block + i;
        planes_split(values + i * block_bytes(header), header->width,
                     header_block_values(header, block), compressor->planes);
        *hash += block_content_hash(header, block, compressor->planes);
        if (block_compress(compressor->zstd, header, block, compressor->planes, bytes + end,
                           &size) != MTB_OK)
            return false;
        parcel->entries[i] =
            (struct entry){end + size, block_checksum(header, block, bytes + end, size)};
    }
    return true;
}

mtb_status writer_add(struct writer *writer, struct span span, const void *values)
{
    struct run *run = writer->run;
    struct parcel *parcel = writer->filling;
    parcel->span = span;
    mtb_status status = MTB_OK;
    uint64_t hash = 0, size = 0;
    bool compressed = true;
    double started = clock_seconds();
#pragma omp parallel for schedule(dynamic) reduction(+ : hash) reduction(&& : compressed)
    for (size_t task = 0; task <= chunk_count(parcel); task++) {
        if (task == 0)
            status = write_and_start_sync(writer, writer->filled);
        else
            compressed = compress_chunk(writer, task - 1, values, &hash) && compressed;
    }
    run->figures.compressing += clock_seconds() - started;
    TRY(run_agree(run, compressed ? status : FAIL_MEMORY(&run->error)));
    for (size_t chunk = 0; chunk < chunk_count(parcel); chunk++)
        size += chunk_size(parcel, chunk);
    parcel->offset = writer->header.file_length + team_sum_before(&run->team, size);
    writer->header.file_length += team_sum(size);
    writer->header.content_hash += hash;
    writer->filling = writer->filled;
    writer->filled = parcel;
    return MTB_OK;
}

static mtb_status allocate(struct run *run, const struct layout *layout, struct writer **made)
{
    size_t threads = (size_t)run->options.threads;
    struct writer *writer = *made =
        calloc(1, sizeof *writer + threads * sizeof *writer->compressors);
    if (!writer)
        return FAIL_MEMORY(&run->error);
    writer->run = run;
    writer->header = layout->header;
    writer->header.file_length = header_first_block_offset(&layout->header);
    writer->path = folder_temporary(&run->folder, layout->header.id);
    writer->file = -1;
    writer->filling = &writer->parcels[0];
    writer->filled = &writer->parcels[1];
    bool ready = true;
    for (int i = 0; i < 2; i++) {
        writer->parcels[i].memory = pages_new(layout->span_blocks * block_bound(&layout->header));
        ready = ready && writer->parcels[i].memory.bytes;
    }
    for (struct compressor *each = writer->compressors; each < writer->compressors + threads;
         each++) {
        *each = (struct compressor){ZSTD_createCCtx(), malloc(block_bytes(&layout->header))};
        ready = ready && each->zstd && each->planes;
    }
    return ready ? MTB_OK : FAIL_MEMORY(&run->error);
}

static void release(struct writer *writer)
{
    for (int i = 0; i < writer->run->options.threads; i++) {
        ZSTD_freeCCtx(writer->compressors[i].zstd);
        free(writer->compressors[i].planes);
    }
    pages_free(&writer->parcels[0].memory);
    pages_free(&writer->parcels[1].memory);
    free(writer);
}

static mtb_status open_file(struct writer *writer, int flags)
{
    writer->file = open(writer->path.text, O_WRONLY | O_CLOEXEC | flags, 0666);
    return writer->file >= 0 ? MTB_OK
                             : write_failed(writer->path.text, "create", &writer->run->error);
}

mtb_status writer_open(struct run *run, const struct layout *layout, struct writer **writer)
{
    bool leads = team_leads(&run->team);
    TRY(run_agree(run, allocate(run, layout, writer)));
    TRY(run_agree(run, leads ? open_file(*writer, O_CREAT | O_EXCL) : MTB_OK));
    return run_agree(run, leads ? MTB_OK : open_file(*writer, 0));
}

static mtb_status complete(struct writer *writer)
{
    struct run *run = writer->run;
    uint8_t header[HEADER_BYTES];
    writer->header.content_hash = team_sum(writer->header.content_hash);
    header_encode(&writer->header, header);
    TRY(write_parcel(writer, writer->filled));
    if (team_leads(&run->team))
        TRY(write_at(writer, &(struct iovec){header, sizeof header}, 1, 0));
    return finish_sync(writer) && fsync(writer->file) == 0
               ? MTB_OK
               : write_failed(writer->path.text, "sync", &run->error);
}

/* After a failure, its message matters more than another from cleaning up. */
static mtb_status close_file(struct writer *writer, mtb_status status)
{
    int file = writer->file;
    (void)finish_sync(writer); /* only a failure leaves one running */
    writer->file = -1;
    if (file >= 0 && close(file) != 0 && status == MTB_OK)
        return write_failed(writer->path.text, "close", &writer->run->error);
    return status;
}

static mtb_status publish(struct writer *writer)
{
    struct run *run = writer->run;
    double started = clock_seconds();
    mtb_status status = complete(writer);
    status = close_file(writer, status);
    TRY(run_agree(run, status));
    if (team_leads(&run->team))
        status = folder_publish(&run->folder, writer->header.id, &run->error);
    run->figures.syncing += clock_seconds() - started;
    run->figures.bytes_written += writer->header.file_length;
    return run_agree(run, status);
}

mtb_status writer_close(struct writer *writer, mtb_status status)
{
    if (!writer)
        return status;
    if (status == MTB_OK)
        status = publish(writer);
    status = close_file(writer, status);
    if (status != MTB_OK && team_leads(&writer->run->team))
        (void)unlink(writer->path.text);
    release(writer);
    return status;
}
