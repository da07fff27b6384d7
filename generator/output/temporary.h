/* A table's file while it is written, under its temporary name. All ranks hold it open. */
#pragma once

#include <aio.h>
#include <sys/uio.h>

#include "generator/run.h"

struct temporary {
    struct run *run;
    struct table_id id;
    struct path path;
    int file;
    bool syncing;
    struct aiocb sync;
};

/* Every rank calls it, and closes the temporary even if it fails. */
mtb_status temporary_open(struct temporary *temporary, struct run *run, struct table_id id);

/* Writes the pieces one after another, and uses them up. */
mtb_status temporary_write(const struct temporary *temporary, struct iovec *pieces, size_t count,
                           uint64_t offset);

/* Keeps the disk busy while solving goes on, so that the sync at the end has little to do. POSIX
 * aio saves about 7% of a run that way, which is more than Linux's own sync_file_range saves. */
mtb_status temporary_start_sync(struct temporary *temporary);

/* If `status` is MTB_OK on every rank, syncs the file and puts it in place; otherwise removes it.
 * Every rank calls it, and gets the outcome. */
mtb_status temporary_close(struct temporary *temporary, mtb_status status);
