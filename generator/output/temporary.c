#include "generator/output/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/program/program.h"
#include "generator/parallel/partition.h"
#include "query/store/mapping.h"

static mtb_status failed(const struct draft *draft, const char *action)
{
    return write_failed(draft->path.text, action, &draft->run->error);
}

static mtb_status open_file(struct draft *draft, int flags)
{
    draft->file = open(draft->path.text, O_WRONLY | O_CLOEXEC | flags, 0666);
    return draft->file >= 0 ? MTB_OK : failed(draft, "create");
}

mtb_status draft_open(struct draft *draft, struct run *run, struct table_id id)
{
    bool leads = team_leads(&run->team);
    *draft = (struct draft){
        .run = run, .id = id, .path = folder_temporary(&run->folder, id), .file = -1};
    TRY(run_agree(run, leads ? open_file(draft, O_CREAT | O_EXCL) : MTB_OK));
    return run_agree(run, leads ? MTB_OK : open_file(draft, 0));
}

mtb_status draft_write(const struct draft *draft, struct iovec *pieces, size_t count,
                       uint64_t offset)
{
    while (count > 0) {
        ssize_t written = pwritev(draft->file, pieces, (int)count, (off_t)offset);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return failed(draft, "write");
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
static bool finish_sync(struct draft *draft)
{
    if (!draft->syncing)
        return true;
    int result;
    while ((result = aio_error(&draft->sync)) == EINPROGRESS)
        (void)aio_suspend((const struct aiocb *[]){&draft->sync}, 1, NULL);
    draft->syncing = false;
    bool synced = aio_return(&draft->sync) == 0;
    errno = result;
    return synced;
}

mtb_status draft_start_sync(struct draft *draft)
{
    if (draft->syncing && aio_error(&draft->sync) == EINPROGRESS)
        return MTB_OK;
    if (!finish_sync(draft))
        return failed(draft, "sync");
    draft->sync =
        (struct aiocb){.aio_fildes = draft->file, .aio_sigevent.sigev_notify = SIGEV_NONE};
    draft->syncing = aio_fsync(O_DSYNC, &draft->sync) == 0; /* if not, the last sync does it all */
    return MTB_OK;
}

/* Each rank checks the spans that the next one wrote. */
static mtb_status check_blocks(const struct run *run, const struct table *table, mtb_error *error)
{
    struct layout layout = layout_of(table->header, run->team.size, run->options.threads);
    table_read_ahead(table, true);
    for (uint64_t round = 0; round < layout.rounds; round++) {
        struct span span = layout_span(&layout, round, (run->team.rank + 1) % run->team.size);
        for (uint64_t block = span.first_block; block < span.first_block + span.blocks; block++) {
            uint8_t *bytes;
            size_t size;
            mtb_status status = table_copy_block(table, block, &bytes, &size, error);
            free(bytes);
            TRY(status);
        }
        table_release_pages(table);
    }
    return MTB_OK;
}

/* Ranks write into the same pages with no locks, and on NFS one can undo another's write. */
static mtb_status read_back(const struct draft *draft)
{
    struct table *table = NULL;
    mtb_error cause;
    mtb_status status = table_map(draft->path.text, draft->id, &table, &cause);
    if (status == MTB_OK)
        status = check_blocks(draft->run, table, &cause);
    table_close(table);
    if (status == MTB_NO_MEMORY || status == MTB_IO_ERROR)
        draft->run->error = cause;
    else if (status != MTB_OK)
        status = FAIL(&draft->run->error, MTB_IO_ERROR,
                      "%s; it did not read back as written, so this file system cannot take writes "
                      "to one file from several ranks",
                      cause.message);
    return status;
}

/* After a failure, its message matters more than another from cleaning up. */
mtb_status draft_close(struct draft *draft, mtb_status status)
{
    struct run *run = draft->run;
    bool leads = team_leads(&run->team), synced = finish_sync(draft);
    if (status == MTB_OK && (!synced || !file_sync(draft->file)))
        status = failed(draft, "sync");
    if (status == MTB_OK &&
        run->team.on_this_host < run->team.size) /* to read what the server has */
        file_forget(draft->file);
    if (draft->file >= 0 && close(draft->file) != 0 && status == MTB_OK)
        status = failed(draft, "close");
    status = run_agree(run, status);
    if (status == MTB_OK && run->team.size > 1)
        status = run_agree(run, read_back(draft));
    if (status == MTB_OK)
        status =
            run_agree(run, leads ? folder_publish(&run->folder, draft->id, &run->error) : MTB_OK);
    if (status != MTB_OK && leads)
        (void)unlink(draft->path.text);
    return status;
}
