#include "query/store/mapping.h"

#include <stdlib.h>

#include "format/base/error.h"
#include "format/system/system.h"

static struct mapped_file mapping_of(const struct table *table)
{
    return (struct mapped_file){table->bytes, table->header.file_length};
}

mtb_status table_map_any(const char *path, struct table **table, mtb_error *error)
{
    struct mapped_file file;
    mtb_status status = file_map(path, &file, error);
    if (status == MTB_MISSING)
        return path_kind(path) == PATH_DEAD_LINK
                   ? FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a file that is not there", path)
                   : FAIL(error, MTB_MISSING, "%s: no such table", path);
    TRY(status);
    status = table_from_memory(path, file.bytes, file.size, true, table, error);
    if (status != MTB_OK)
        file_unmap(file);
    return status;
}

mtb_status table_map(const char *path, struct table_id id, struct table **table, mtb_error *error)
{
    struct table *opened;
    TRY(table_map_any(path, &opened, error));
    struct table_id found = opened->header.id;
    if (table_id_equal(found, id)) {
        *table = opened;
        return MTB_OK;
    }
    table_close(opened);
    return FAIL(error, MTB_WRONG_TABLE, "%s: the wrong table: its header says it is %s", path,
                table_name(found).text);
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
