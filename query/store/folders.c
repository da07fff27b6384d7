#include "query/store/folders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* False if it does not fit. */
static bool join_path(const char *folder, const char *name, char path[PATH_BYTES])
{
    return snprintf(path, PATH_BYTES, "%s/%s", folder, name) < PATH_BYTES;
}

/* Whether it holds the plies of one board, as 3x4/ does. */
static bool folder_is_a_boards(const char *path)
{
    char first_ply[PATH_BYTES];
    return join_path(path, "ply-00.mtb", first_ply) && path_kind(first_ply) == PATH_FILE;
}

bool folder_holds_a_table(const char *path)
{
    struct table_id id = stones_id();
    char table[PATH_BYTES];
    do
        if (join_path(path, table_name(id).text, table) && path_kind(table) == PATH_FILE)
            return true;
    while (table_id_next(&id));
    return false;
}

mtb_status folder_admit(const char *name, size_t length, struct table_folder *folder,
                        mtb_error *error)
{
    const size_t most = PATH_BYTES - sizeof(struct table_name) - 1; /* so that any table's fits */
    char given[PATH_BYTES], path[PATH_BYTES] = "";
    (void)snprintf(given, sizeof given, "%.*s", (int)smaller(length, most), name);
    enum path_kind kind = path_kind(given);
    if (length <= most &&
        (kind == PATH_UNKNOWN || (kind == PATH_FOLDER && !path_resolve(given, path))))
        return FAIL_IO(error, given, "open");
    if (length > most || strlen(path) > most)
        return FAIL(error, MTB_IO_ERROR,
                    "a folder's path may have %zu bytes, and this is longer: %s", most, given);
    if (kind != PATH_FOLDER)
        return FAIL(error, MTB_MISSING, "%s: %s folder of tables", given,
                    kind == PATH_FILE ? "not a" : "no such");
    if (folder_is_a_boards(path))
        return FAIL(error, MTB_MISSING,
                    "%s: this is one board's folder, and the folder above it holds the tables",
                    given);
    while (length > 0 && given[length - 1] == '/')
        given[--length] = '\0';
    size_t path_size = strlen(path) + 1;
    if (!(folder->path = malloc(path_size + length + 1)))
        return FAIL_MEMORY(error);
    memcpy(folder->path, path, path_size);
    folder->name = memcpy(folder->path + path_size, given, length + 1);
    return MTB_OK;
}

mtb_status folder_check(const struct table_folder *folder, mtb_board board, mtb_error *error)
{
    char within[16] = "", name[PATH_BYTES], path[PATH_BYTES];
    if (board.rows)
        (void)snprintf(within, sizeof within, "/%dx%d", board.rows, board.cols);
    (void)snprintf(name, sizeof name, "%s%s", folder->name, within);
    /* "DIR/." can be looked at only if DIR is a folder that can be entered. */
    int length = snprintf(path, sizeof path, "%s%s/.", folder->path, within);
    enum path_kind kind = path_kind(path);
    if (kind == PATH_FOLDER)
        return MTB_OK;
    if (kind == PATH_UNKNOWN)
        return FAIL_IO(error, name, "open the folder");
    path[length - 2] = '\0';
    if (path_kind(path) == PATH_DEAD_LINK)
        return FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a folder that is not there", name);
    return FAIL(error, MTB_MISSING, "%s: no such folder", name);
}

mtb_status folder_open_table(const struct table_folder *folder, struct table_id id, bool maps,
                             char name[PATH_BYTES], struct table **table, mtb_error *error)
{
    char path[PATH_BYTES];
    (void)join_path(folder->path, table_name(id).text, path); /* folder_admit left room */
    (void)join_path(folder->name, table_name(id).text, name);
    return table_open(path, name, &id, maps, table, error);
}

mtb_status folder_open_beside(const char *file, struct table_id id, bool maps, struct table **table,
                              mtb_error *error)
{
    char path[PATH_BYTES + sizeof(struct table_name)];
    size_t length = smaller(strlen(file), PATH_BYTES);
    while (length > 0 && !strchr(WITHIN_PATH, file[length - 1]))
        length--;
    (void)snprintf(path, sizeof path, "%.*s%s", (int)length, file,
                   strchr(table_name(id).text, '/') + 1);
    return table_open(path, path, &id, maps, table, error);
}
