/* Finds tables in the folders that a caller gives. */
#ifndef QUERY_STORE_FOLDERS_H
#define QUERY_STORE_FOLDERS_H

#include "query/store/mapping.h"

enum {
    PATH_BYTES = 4096
};

/* Whether a board's folder in it can be entered; for 0x0, the folder itself. */
mtb_status folder_check(const char *folder, mtb_board board, mtb_error *error);

/* Refuses a path that cannot be a folder of tables. */
mtb_status folder_admit(const char *folder, mtb_error *error);

/* Whether it holds the plies of one board, as 3x4/ does. */
bool folder_is_a_boards(const char *folder);

bool folder_holds_a_table(const char *folder);

/* Maps table `id` from one folder, for the caller to close. `path` is set even on failure. */
mtb_status folder_map(const char *folder, struct table_id id, char path[PATH_BYTES],
                      struct table **table, mtb_error *error);

#endif
