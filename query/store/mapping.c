#include "query/store/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "format/base/error.h"

static mtb_status map_descriptor(const char *path, int file, struct table **table, mtb_error *error)
{
    struct stat about;
    if (fstat(file, &about) != 0)
        return FAIL_IO(error, path, "read");
    if (!S_ISREG(about.st_mode))
        return FAIL(error, MTB_NOT_A_TABLE, "%s: not a regular file", path);
    size_t size = (size_t)about.st_size;
    if (size == 0)
        return table_from_memory(path, "", 0, table, error);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED) {
        mtb_status status = errno == ENOMEM ? MTB_NO_MEMORY : MTB_IO_ERROR;
        error_set_system(error, path, "map");
        return status;
    }
    (void)madvise(bytes, size, MADV_RANDOM); /* before the header is touched */
    mtb_status status = table_from_memory(path, bytes, size, table, error);
    if (status == MTB_OK)
        (*table)->mapped = true;
    else
        (void)munmap(bytes, size);
    return status;
}

mtb_status table_map_any(const char *path, struct table **table, mtb_error *error)
{
    struct stat link;
    /* O_NONBLOCK, so that a named pipe is refused and not waited for. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 && (errno == ENOENT || errno == ENOTDIR))
        return lstat(path, &link) == 0 && S_ISLNK(link.st_mode)
                   ? FAIL(error, MTB_NOT_A_TABLE, "%s: a link to a file that is not there", path)
                   : FAIL(error, MTB_MISSING, "%s: no such table", path);
    if (file < 0)
        return FAIL_IO(error, path, "open");
    struct table *opened = NULL;
    mtb_status status = map_descriptor(path, file, &opened, error);
    if (close(file) != 0 && status == MTB_OK)
        status = FAIL_IO(error, path, "close");
    if (status == MTB_OK)
        *table = opened;
    else
        table_close(opened);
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
        (void)munmap((void *)table->bytes, table->header.file_length);
    free(table);
}

void table_read_ahead(const struct table *table, bool wanted)
{
    if (table->mapped)
        (void)madvise((void *)table->bytes, table->header.file_length,
                      wanted ? MADV_NORMAL : MADV_RANDOM);
}

void table_release_pages(const struct table *table)
{
    (void)madvise((void *)table->bytes, table->header.file_length, MADV_DONTNEED);
}
