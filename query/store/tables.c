#include "query/store/tables.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

mtb_status mtb_tables_new(mtb_tables **tables)
{
    *tables = calloc(1, sizeof **tables);
    return *tables ? MTB_OK : MTB_NO_MEMORY;
}

void mtb_tables_set_mapping(mtb_tables *tables, bool maps)
{
    tables->maps = maps;
}

void mtb_tables_close(mtb_tables *tables)
{
    if (!tables)
        return;
    struct table_id id = stones_id();
    do
        table_close(atomic_load(&tables_lazy(tables, id)->table));
    while (table_id_next(&id));
    for (size_t i = 0; i < tables->folder_count; i++)
        free(tables->folders[i].path);
    free(tables->folders);
    free(tables);
}

/* The folder's name is the first `length` bytes. */
static mtb_status add_folder(mtb_tables *tables, const char *name, size_t length, mtb_error *error)
{
    struct table_folder *folders =
        realloc(tables->folders, (tables->folder_count + 1) * sizeof *folders);
    if (!folders)
        return FAIL_MEMORY(error);
    tables->folders = folders;
    TRY(folder_admit(name, length, &folders[tables->folder_count], error));
    tables->folder_count++;
    return MTB_OK;
}

mtb_status mtb_tables_add_folder(mtb_tables *tables, const char *folder, mtb_error *error)
{
    return add_folder(tables, folder, strlen(folder), error);
}

mtb_status mtb_tables_add_folders(mtb_tables *tables, const char *folders, mtb_error *error)
{
    while (*(folders += strspn(folders, BETWEEN_FOLDERS))) {
        size_t length = strcspn(folders, BETWEEN_FOLDERS);
        TRY(add_folder(tables, folders, length, error));
        folders += length;
    }
    return MTB_OK;
}

static mtb_status require_tables(mtb_tables *tables, const char *folders, mtb_error *error)
{
    TRY(mtb_tables_add_folders(tables, folders, error));
    for (size_t i = 0; i < tables->folder_count; i++)
        if (folder_holds_a_table(tables->folders[i].path))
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

mtb_status mtb_tables_add_memory(mtb_tables *tables, const char *name, const void *bytes,
                                 size_t size, mtb_error *error)
{
    struct table *table, *none = NULL;
    TRY(table_new(name, (struct storage){STORED_BY_CALLER, {.size = size}, bytes}, &table, error));
    struct table_id id = table->header.id;
    if (atomic_compare_exchange_strong(&tables_lazy(tables, id)->table, &none, table))
        return MTB_OK;
    table_close(table);
    return FAIL(error, MTB_BAD_INPUT, "%s: there is already a table for %s", name,
                table_name(id).text);
}

/* The first ply, or the longest stone table. A damaged file is never passed over, and nor is a
 * folder that has gone. */
static mtb_status open_from_folders(const mtb_tables *tables, struct table_id id,
                                    struct table **best, mtb_error *error)
{
    for (size_t i = 0; i < tables->folder_count && !(*best && id.kind == KIND_MARGINS); i++) {
        char name[PATH_BYTES];
        struct table *table;
        mtb_status status =
            folder_open_table(&tables->folders[i], id, tables->maps, name, &table, error);
        if (status == MTB_MISSING && path_kind(tables->folders[i].path) != PATH_FOLDER)
            return FAIL(error, MTB_IO_ERROR, "%s: this folder of tables has gone",
                        tables->folders[i].name);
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
    struct lazy_table *lazy = tables_lazy(tables, id);
    struct table *mine = NULL, *published = NULL;
    *table = NULL;
    if (atomic_load(&lazy->missing_in) == tables->folder_count)
        return MTB_OK;
    mtb_status status = open_from_folders(tables, id, &mine, error);
    if (status != MTB_OK) {
        table_close(mine);
    } else if (!mine) {
        atomic_store(&lazy->missing_in, tables->folder_count);
    } else if (atomic_compare_exchange_strong(&lazy->table, &published, mine)) {
        *table = mine;
    } else { /* another thread was first */
        table_close(mine);
        *table = published;
    }
    return status;
}

mtb_status tables_refuse_missing(struct table_id id, mtb_error *error)
{
    return FAIL(error, MTB_MISSING, "the table %s is missing", table_name(id).text);
}

mtb_status tables_require(mtb_tables *tables, struct table_id id, const struct table **table,
                          mtb_error *error)
{
    TRY(tables_find(tables, id, table, error));
    return *table ? MTB_OK : tables_refuse_missing(id, error);
}
