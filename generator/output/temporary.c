#include "generator/output/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/program/program.h"
#include "generator/parallel/partition.h"
#include "query/store/files.h"

static mtb_status failed(const struct temporary *temporary, const char *action)
{
    return write_failed(temporary->path.text, action, &temporary->run->error);
}

static mtb_status open_file(struct temporary *temporary, int flags)
{
    temporary->file = open(temporary->path.text, O_WRONLY | O_CLOEXEC | flags, 0666);
    return temporary->file >= 0 ? MTB_OK : failed(temporary, "create");
}

mtb_status temporary_open(struct temporary *temporary, struct run *run, struct table_id id)
{
    bool leads = comm_is_root(&run->comm);
    *temporary = (struct temporary){
        .run = run, .id = id, .path = folder_temporary(&run->folder, id), .file = -1};
    TRY(run_agree(run, leads ? open_file(temporary, O_CREAT | O_EXCL) : MTB_OK));
    return run_agree(run, leads ? MTB_OK : open_file(temporary, 0));
}

mtb_status temporary_write(const struct temporary *temporary, struct iovec *pieces, size_t count,
                           uint64_t offset)
{
    while (count > 0) {
        ssize_t written = pwritev(temporary->file, pieces, (int)count, (off_t)offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return failed(temporary, "write");
        offset += (uint64_t)written;
        size_t left = (size_t)written;
        for (; count > 0 && left >= pieces->iov_len; pieces++, count--)
            left -= pieces->iov_len;
        if (count > 0)
            *pieces = (struct iovec){(char *)pieces->iov_base + left, pieces->iov_len - left};
    }
    return MTB_OK;
}

/* Waits for the sync that is running, if any. False, with errno set, if it failed: the system
 * reports that only once, so no result may be dropped. */
static bool finish_sync(struct temporary *temporary)
{
    if (!temporary->syncing)
        return true;
    int result;
    while ((result = aio_error(&temporary->sync)) == EINPROGRESS)
        (void)aio_suspend((const struct aiocb *[]){&temporary->sync}, 1, NULL);
    temporary->syncing = false;
    bool synced = aio_return(&temporary->sync) == 0;
    errno = result;
    return synced;
}

mtb_status temporary_start_sync(struct temporary *temporary)
{
    if (temporary->syncing && aio_error(&temporary->sync) == EINPROGRESS)
        return MTB_OK;
    if (!finish_sync(temporary))
        return failed(temporary, "sync");
    temporary->sync =
        (struct aiocb){.aio_fildes = temporary->file, .aio_sigevent.sigev_notify = SIGEV_NONE};
    temporary->syncing =
        aio_fsync(O_DSYNC, &temporary->sync) == 0; /* if not, the last sync does it all */
    return MTB_OK;
}

/* Each rank checks the spans that the next one wrote. */
static mtb_status check_blocks(const struct run *run, const struct table *table, mtb_error *error)
{
    struct partition partition = partition_of(table->header, run->comm.size, run->options.threads);
    for (uint64_t round = 0; round < partition.rounds; round++) {
        struct span span = partition_span(&partition, round, (run->comm.rank + 1) % run->comm.size);
        for (uint64_t block = span.first_block; block < span.first_block + span.blocks; block++)
            TRY(table_check_stored(table, block, error));
    }
    return MTB_OK;
}

/* Ranks write into the same pages with no locks, and on NFS one can undo another's write. */
static mtb_status read_back(const struct temporary *temporary)
{
    struct table *table = NULL;
    mtb_error cause;
    mtb_status status = table_open(temporary->path.text, temporary->path.text, &temporary->id,
                                   false, &table, &cause);
    if (status == MTB_OK)
        status = check_blocks(temporary->run, table, &cause);
    table_close(table);
    if (status == MTB_NO_MEMORY || status == MTB_IO_ERROR)
        temporary->run->error = cause;
    else if (status != MTB_OK)
        status = FAIL(&temporary->run->error, MTB_IO_ERROR,
                      "%s; it did not read back as written, so this file system cannot take writes "
                      "to one file from several ranks",
                      cause.message);
    return status;
}

/* After a failure, its message matters more than another from cleaning up. */
mtb_status temporary_close(struct temporary *temporary, mtb_status status)
{
    struct run *run = temporary->run;
    bool leads = comm_is_root(&run->comm), synced = finish_sync(temporary);
    if (status == MTB_OK && (!synced || !file_sync(temporary->file)))
        status = failed(temporary, "sync");
    if (status == MTB_OK &&
        run->comm.on_this_host < run->comm.size) /* to read what the server has */
        file_forget(temporary->file);
    if (temporary->file >= 0 && close(temporary->file) != 0 && status == MTB_OK)
        status = failed(temporary, "close");
    status = run_agree(run, status);
    if (status == MTB_OK && run->comm.size > 1)
        status = run_agree(run, read_back(temporary));
    if (status == MTB_OK)
        status = run_agree(run, leads ? folder_publish(&run->folder, temporary->id, &run->error)
                                      : MTB_OK);
    if (status != MTB_OK && leads)
        (void)unlink(temporary->path.text);
    return status;
}
