/* Finds tables in the folders that a caller gives. */
#pragma once

#include "base/os/os.h"
#include "query/store/files.h"

/* Files are opened by `path`, which is resolved. Messages and reports use `name`, which is what the
 * caller gave. Freeing `path` frees both. */
struct table_folder {
    char *path;
    const char *name;
};

/* Refuses a name, of `length` bytes, that cannot be a folder of tables. */
mtb_status folder_admit(const char *name, size_t length, struct table_folder *folder,
                        mtb_error *error);

/* Whether a board's folder in it can be entered; for 0x0, the folder itself. */
mtb_status folder_check(const struct table_folder *folder, mtb_board board, mtb_error *error);

/* Opens table `id` from one folder, for the caller to close. `name` is set even on failure. */
mtb_status folder_open_table(const struct table_folder *folder, struct table_id id, bool maps,
                             char name[PATH_BYTES], struct table **table, mtb_error *error);

/* Opens ply `id` from the folder of that file, for the caller to close. */
mtb_status folder_open_beside(const char *file, struct table_id id, bool maps, struct table **table,
                              mtb_error *error);

bool folder_holds_a_table(const char *path);
