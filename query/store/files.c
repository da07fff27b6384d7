#include "query/store/files.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/os/os.h"

static struct mapped_file mapping_of(const struct table *table)
{
    return (struct mapped_file){table->bytes, table->header.file_length};
}

mtb_status table_map_as(const char *path, const char *name, const struct table_id *id,
                        struct table **table, mtb_error *error)
{
    struct mapped_file file;
    struct table *opened = NULL;
    mtb_status status = file_map(path, name, &file, error);
    if (status == MTB_MISSING)
        return path_kind(path) == PATH_DEAD_LINK
                   ? FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a file that is not there", name)
                   : FAIL(error, MTB_MISSING, "%s: no such table", name);
    TRY(status);
    status = table_from_memory(name, file.bytes, file.size, true, &opened, error);
    if (status == MTB_OK && id && !table_id_equal(opened->header.id, *id))
        status = FAIL(error, MTB_WRONG_TABLE, "%s: the wrong table: its header says it is %s", name,
                      table_name(opened->header.id).text);
    if (status == MTB_OK) {
        *table = opened;
    } else {
        table_free(opened);
        file_unmap(file);
    }
    return status;
}

mtb_status table_map(const char *path, struct table_id id, struct table **table, mtb_error *error)
{
    return table_map_as(path, path, &id, table, error);
}

void table_close(struct table *table)
{
    if (table && table->mapped)
        file_unmap(mapping_of(table));
    table_free(table);
}

void table_read_ahead(const struct table *table, bool wanted)
{
    if (table->mapped)
        file_advise(mapping_of(table), wanted ? READ_IN_ORDER : READ_AT_RANDOM);
}

void table_release_pages(const struct table *table)
{
    file_advise(mapping_of(table), READ_NO_MORE);
}
