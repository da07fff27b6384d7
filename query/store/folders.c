#include "query/store/folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/base/error.h"
#include "query/store/tables.h"

mtb_status mtb_tables_add_folder(mtb_tables *tables, const char *folder, mtb_error *error)
{
    struct stat about;
    if (stat(folder, &about) != 0)
        return errno == ENOENT || errno == ENOTDIR
                   ? FAIL(error, MTB_MISSING, "%s: no such folder of tables", folder)
                   : FAIL_IO(error, folder, "open");
    if (!S_ISDIR(about.st_mode))
        return FAIL(error, MTB_MISSING, "%s: not a folder of tables", folder);
    char first_ply[PATH_BYTES];
    (void)snprintf(first_ply, sizeof first_ply, "%s/ply-00.mtb", folder);
    if (stat(first_ply, &about) == 0)
        return FAIL(error, MTB_MISSING,
                    "%s: this is one board's folder, and the folder above it holds the tables",
                    folder);
    char **folders = realloc(tables->folders, (tables->folder_count + 1) * sizeof *folders);
    if (!folders)
        return FAIL_MEMORY(error);
    tables->folders = folders;
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    folders[tables->folder_count] = strndup(folder, length);
    if (!folders[tables->folder_count])
        return FAIL_MEMORY(error);
    tables->folder_count++;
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
    struct stat about;
    TRY(path_in(folder, board.rows ? ply_id(board, 0) : stones_id(), path, error));
    /* "DIR/." can be looked at only if DIR is a folder that can be entered. */
    char *slash = strrchr(path, '/');
    memcpy(slash, "/.", sizeof "/.");
    if (stat(path, &about) == 0)
        return MTB_OK;
    *slash = '\0';
    if (errno != ENOENT && errno != ENOTDIR)
        return FAIL_IO(error, path, "open the folder");
    if (errno == ENOENT && lstat(path, &about) == 0)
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
    struct stat about;
    do
        if (path_in(folder, id, path, NULL) == MTB_OK && stat(path, &about) == 0)
            return true;
    while (table_id_next(&id));
    return false;
}

mtb_status mtb_tables_add_folders(mtb_tables *tables, const char *folders, mtb_error *error)
{
    char *list = strdup(folders), *rest = NULL;
    mtb_status status = list ? MTB_OK : FAIL_MEMORY(error);
    for (char *from = list, *folder; status == MTB_OK && (folder = strtok_r(from, ":", &rest));
         from = NULL)
        status = mtb_tables_add_folder(tables, folder, error);
    free(list);
    return status;
}

static mtb_status require_tables(mtb_tables *tables, const char *folders, mtb_error *error)
{
    TRY(mtb_tables_add_folders(tables, folders, error));
    for (size_t i = 0; i < tables->folder_count; i++)
        if (folder_holds_a_table(tables->folders[i]))
            return MTB_OK;
    return FAIL(error, MTB_MISSING, "no tables in '%s'", folders);
}

mtb_status mtb_tables_open(const char *folders, mtb_tables **tables, mtb_error *error)
{
    if (mtb_tables_new(tables) != MTB_OK)
        return FAIL_MEMORY(error);
    mtb_status status = require_tables(*tables, folders, error);
    if (status != MTB_OK) {
        mtb_tables_close(*tables);
        *tables = NULL;
    }
    return status;
}
