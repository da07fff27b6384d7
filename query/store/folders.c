#include "query/store/folders.h"

#include <stdio.h>
#include <string.h>

#include "format/base/error.h"
#include "format/system/system.h"

bool folder_is_a_boards(const char *folder)
{
    char first_ply[PATH_BYTES + sizeof "/ply-00.mtb"];
    (void)snprintf(first_ply, sizeof first_ply, "%s/ply-00.mtb", folder);
    return path_kind(first_ply) == PATH_FILE;
}

mtb_status folder_admit(const char *folder, mtb_error *error)
{
    enum path_kind kind = path_kind(folder);
    if (kind == PATH_UNKNOWN)
        return FAIL_IO(error, folder, "open");
    if (kind != PATH_FOLDER)
        return FAIL(error, MTB_MISSING, "%s: %s folder of tables", folder,
                    kind == PATH_FILE ? "not a" : "no such");
    if (folder_is_a_boards(folder))
        return FAIL(error, MTB_MISSING,
                    "%s: this is one board's folder, and the folder above it holds the tables",
                    folder);
    return MTB_OK;
}

static mtb_status path_in(const char *folder, struct table_id id, char path[PATH_BYTES],
                          mtb_error *error)
{
    if (snprintf(path, PATH_BYTES, "%s/%s", folder, table_name(id).text) >= PATH_BYTES)
        return FAIL(error, MTB_IO_ERROR, "the folder's name is too long: %s", folder);
    return MTB_OK;
}

mtb_status folder_check(const char *folder, mtb_board board, mtb_error *error)
{
    char path[PATH_BYTES];
    TRY(path_in(folder, board.rows ? ply_id(board, 0) : stones_id(), path, error));
    /* "DIR/." can be looked at only if DIR is a folder that can be entered. */
    char *slash = strrchr(path, '/');
    memcpy(slash, "/.", sizeof "/.");
    enum path_kind kind = path_kind(path);
    if (kind == PATH_FOLDER)
        return MTB_OK;
    *slash = '\0';
    if (kind == PATH_UNKNOWN)
        return FAIL_IO(error, path, "open the folder");
    if (path_kind(path) == PATH_DEAD_LINK)
        return FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a folder that is not there", path);
    return FAIL(error, MTB_MISSING, "%s: no such folder", path);
}

mtb_status folder_map(const char *folder, struct table_id id, char path[PATH_BYTES],
                      struct table **table, mtb_error *error)
{
    TRY(path_in(folder, id, path, error));
    return table_map(path, id, table, error);
}

bool folder_holds_a_table(const char *folder)
{
    struct table_id id = stones_id();
    char path[PATH_BYTES];
    do
        if (path_in(folder, id, path, NULL) == MTB_OK && path_kind(path) == PATH_FILE)
            return true;
    while (table_id_next(&id));
    return false;
}
