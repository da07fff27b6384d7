#include "query/store/files.h"

#include <errno.h>

#include "base/error.h"

/* Closes the file, even after a failure. */
static mtb_status map_storage(struct storage *storage, const char *name, mtb_error *error)
{
    mtb_status status = MTB_OK;
    storage->kind = STORED_IN_MAPPING;
    storage->bytes = file_map(storage->file);
    if (!storage->bytes) {
        status = errno == ENOMEM ? MTB_NO_MEMORY : MTB_IO_ERROR;
        error_set_system(error, name, "map");
    }
    if (!file_close(storage->file) && status == MTB_OK) {
        status = FAIL_IO(error, name, "close");
        file_unmap(storage->bytes, storage->file.size);
    }
    return status;
}

mtb_status table_open(const char *path, const char *name, const struct table_id *id, bool maps,
                      struct table **table, mtb_error *error)
{
    struct storage storage = {STORED_IN_FILE};
    struct table *opened;
    mtb_status status = file_open(path, name, &storage.file, error);
    if (status == MTB_MISSING)
        return path_kind(path) == PATH_DEAD_LINK
                   ? FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a file that is not there", name)
                   : FAIL(error, MTB_MISSING, "%s: no such table", name);
    TRY(status);
    if (maps && storage.file.size > 0)
        TRY(map_storage(&storage, name, error));
    TRY(table_new(name, storage, &opened, error));
    if (id && !table_id_equal(opened->header.id, *id)) {
        error_set(error, "%s: the wrong table: its header says it is %s", name,
                  table_name(opened->header.id).text);
        table_close(opened);
        return MTB_WRONG_TABLE;
    }
    *table = opened;
    return MTB_OK;
}
