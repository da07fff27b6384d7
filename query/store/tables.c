#include "query/store/tables.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "format/base/error.h"

bool table_id_next(struct table_id *id)
{
    if (id->kind == KIND_GRUNDY) {
        *id = ply_id((mtb_board){1, 1}, 0);
        return true;
    }
    if (id->ply++ < board_cells(id->board))
        return true;
    mtb_board wider = {id->board.rows, (uint8_t)(id->board.cols + 1)};
    *id = ply_id(board_is_valid(wider) ? wider : (mtb_board){(uint8_t)(wider.rows + 1), 1}, 0);
    return board_is_valid(id->board);
}

mtb_status mtb_tables_new(mtb_tables **tables)
{
    *tables = calloc(1, sizeof **tables);
    return *tables ? MTB_OK : MTB_NO_MEMORY;
}

void mtb_tables_close(mtb_tables *tables)
{
    if (!tables)
        return;
    struct table_id id = stones_id();
    do
        table_close(atomic_load(&tables_shelf(tables, id)->table));
    while (table_id_next(&id));
    for (size_t i = 0; i < tables->folder_count; i++)
        free(tables->folders[i]);
    free(tables->folders);
    free(tables);
}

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
        return FAIL(error, MTB_MISSING, "%s: this is one board's folder; give the folder above it",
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

mtb_status mtb_tables_add_memory(mtb_tables *tables, const char *name, const void *bytes,
                                 size_t size, mtb_error *error)
{
    struct table *table, *none = NULL;
    TRY(table_from_memory(name, bytes, size, &table, error));
    struct table_id id = table->header.id;
    if (atomic_compare_exchange_strong(&tables_shelf(tables, id)->table, &none, table))
        return MTB_OK;
    table_close(table);
    return FAIL(error, MTB_BAD_INPUT, "%s: there is already a table for %s", name,
                table_name(id).text);
}

static mtb_status path_in(const char *folder, struct table_id id, char path[PATH_BYTES],
                          mtb_error *error)
{
    if (snprintf(path, PATH_BYTES, "%s/%s", folder, table_name(id).text) >= PATH_BYTES)
        return FAIL(error, MTB_IO_ERROR, "the folder's name is too long: %s", folder);
    return MTB_OK;
}

mtb_status tables_map_from(const char *folder, struct table_id id, char path[PATH_BYTES],
                           struct table **table, mtb_error *error)
{
    TRY(path_in(folder, id, path, error));
    return table_map(path, id, table, error);
}

static bool holds_a_table(const char *folder)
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

static mtb_status add_folders(mtb_tables *tables, const char *folders, mtb_error *error)
{
    char *list = strdup(folders), *rest = NULL;
    mtb_status status = list ? MTB_OK : FAIL_MEMORY(error);
    bool found = false;
    for (char *from = list, *folder; status == MTB_OK && (folder = strtok_r(from, ":", &rest));
         from = NULL) {
        status = mtb_tables_add_folder(tables, folder, error);
        found = found || holds_a_table(folder);
    }
    free(list);
    if (status == MTB_OK && !found)
        return FAIL(error, MTB_MISSING, "no tables in '%s'", folders);
    return status;
}

mtb_status mtb_tables_open(const char *folders, mtb_tables **tables, mtb_error *error)
{
    if (mtb_tables_new(tables) != MTB_OK)
        return FAIL_MEMORY(error);
    mtb_status status = add_folders(*tables, folders, error);
    if (status != MTB_OK) {
        mtb_tables_close(*tables);
        *tables = NULL;
    }
    return status;
}

/* The first ply, or the longest stone table. A damaged file is never passed over. */
static mtb_status map_from_folders(const mtb_tables *tables, struct table_id id,
                                   struct table **best, mtb_error *error)
{
    for (size_t i = 0; i < tables->folder_count && !(*best && id.kind == KIND_MARGINS); i++) {
        char path[PATH_BYTES];
        struct table *table;
        mtb_status status = tables_map_from(tables->folders[i], id, path, &table, error);
        if (status == MTB_MISSING)
            continue;
        TRY(status);
        bool longer = !*best || table->header.count > (*best)->header.count;
        table_close(longer ? *best : table);
        if (longer)
            *best = table;
    }
    return MTB_OK;
}

mtb_status tables_load(mtb_tables *tables, struct table_id id, const struct table **table,
                       mtb_error *error)
{
    struct shelf *shelf = tables_shelf(tables, id);
    struct table *mine = NULL, *published = NULL;
    *table = NULL;
    if (atomic_load(&shelf->missing))
        return MTB_OK;
    mtb_status status = map_from_folders(tables, id, &mine, error);
    if (status != MTB_OK) {
        table_close(mine);
    } else if (!mine) {
        atomic_store(&shelf->missing, true);
    } else if (atomic_compare_exchange_strong(&shelf->table, &published, mine)) {
        *table = mine;
    } else { /* another thread was first */
        table_close(mine);
        *table = published;
    }
    return status;
}

mtb_status tables_refuse_missing(struct table_id id, mtb_error *error)
{
    char by_search[32] = "";
    if (board_cells(id.board) > 14) /* too large for one machine to solve whole */
        (void)snprintf(by_search, sizeof by_search, " --search --max-ply %d", id.ply);
    return FAIL(error, MTB_MISSING,
                "the table %s is missing; `mtb-gen matrix %dx%d -o DIR%s` makes it",
                table_name(id).text, id.board.rows, id.board.cols, by_search);
}
