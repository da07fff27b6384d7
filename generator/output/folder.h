/* The folder that a run writes to. A table is written under a temporary name, synced and renamed,
 * so it appears whole or not at all. */
#pragma once

#include <glob.h>

#include "format/header.h"
#include "generator/parallel/comm.h"

enum {
    FOLDER_BYTES = 3840, /* leaves room in a path for any name that is added */
    NAME_BYTES = 256
};

struct path {
    char text[FOLDER_BYTES + NAME_BYTES];
};

struct folder {
    char path[FOLDER_BYTES]; /* DIR/RxC, or DIR for the stone table */
    int lock;                /* its descriptor on rank 0 once it is open, else -1 */
    uint64_t token;          /* in this run's temporary names */
};

/* Touches no file. */
mtb_status folder_init(struct folder *folder, const char *top, struct table_id id,
                       mtb_error *error);

/* Makes the folder, waits until no other run holds it, and clears a killed run's leftovers. */
mtb_status folder_open(struct folder *folder, const struct comm *comm, bool quiet,
                       mtb_error *error);
mtb_status folder_close(struct folder *folder, mtb_error *error);

/* The bytes free where it is or would be made; UINT64_MAX if that cannot be told. */
uint64_t folder_free_bytes(const struct folder *folder);

/* The names of what a killed run leaves, and folder_open clears. */
#define LEFTOVERS "*.mtb.????????????????.part"

/* The size of the files whose names match a shell pattern. */
uint64_t folder_bytes(const struct folder *folder, const char *pattern);

struct path folder_file(const struct folder *folder, const char *name);
struct path folder_table(const struct folder *folder, struct table_id id);
struct path folder_temporary(const struct folder *folder, struct table_id id);

/* Renames the synced temporary file into place, and syncs the folder. Rank 0 only. */
mtb_status folder_publish(const struct folder *folder, struct table_id id, mtb_error *error);

/* Lists the files whose names match a shell pattern. Call globfree even if this fails. */
mtb_status folder_glob(const struct folder *folder, const char *pattern, glob_t *found,
                       mtb_error *error);

/* From errno: MTB_NO_SPACE for a full disk, MTB_NO_MEMORY, or else MTB_IO_ERROR. */
mtb_status write_failed(const char *path, const char *action, mtb_error *error);
