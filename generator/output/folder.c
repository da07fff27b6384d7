#include "generator/output/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/cli/report.h"
#include "base/error.h"
#include "base/os/program/program.h"
#include "base/random.h"

mtb_status write_failed(const char *path, const char *action, mtb_error *error)
{
    int cause = errno;
    error_set_system(error, path, action);
    if (cause == ENOSPC || cause == EDQUOT)
        return MTB_NO_SPACE;
    return cause == ENOMEM ? MTB_NO_MEMORY : MTB_IO_ERROR;
}

mtb_status folder_init(struct folder *folder, const char *top, struct table_id id, mtb_error *error)
{
    size_t length = strlen(top);
    while (length > 1 && top[length - 1] == '/')
        length--;
    if (length + sizeof "/8x8" > sizeof folder->path)
        return FAIL(error, MTB_BAD_INPUT, "the folder's name is too long: the limit is %zu bytes",
                    sizeof folder->path - sizeof "/8x8");
    (void)snprintf(folder->path, sizeof folder->path, "%.*s/%s", (int)length, top,
                   table_name(id).text);
    *strrchr(folder->path, '/') = '\0';
    return MTB_OK;
}

struct path folder_file(const struct folder *folder, const char *name)
{
    struct path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%.*s", folder->path, NAME_BYTES - 1, name);
    return path;
}

struct path folder_table(const struct folder *folder, struct table_id id)
{
    struct table_name name = table_name(id);
    const char *slash = strchr(name.text, '/');
    return folder_file(folder, slash ? slash + 1 : name.text);
}

/* The token keeps runs apart even where the lock does not reach, as between NFS clients. */
struct path folder_temporary(const struct folder *folder, struct table_id id)
{
    struct path path = folder_table(folder, id);
    size_t length = strlen(path.text);
    (void)snprintf(path.text + length, sizeof path.text - length, ".%016" PRIx64 ".part",
                   folder->token);
    return path;
}

mtb_status folder_glob(const struct folder *folder, const char *pattern, glob_t *found,
                       mtb_error *error)
{
    char escaped[2 * FOLDER_BYTES + NAME_BYTES], *end = escaped;
    for (const char *at = folder->path; *at; *end++ = *at++)
        if (strchr("*?[\\", *at))
            *end++ = '\\';
    (void)snprintf(end, NAME_BYTES, "/%s", pattern);
    *found = (glob_t){0};
    int result = glob(escaped, GLOB_ERR, NULL, found);
    return result == 0 || result == GLOB_NOMATCH ? MTB_OK
                                                 : write_failed(folder->path, "list", error);
}

static mtb_status remove_leftovers(const struct folder *folder, mtb_error *error)
{
    glob_t found;
    mtb_status status = folder_glob(folder, LEFTOVERS, &found, error);
    for (size_t i = 0; i < found.gl_pathc && status == MTB_OK; i++)
        if (unlink(found.gl_pathv[i]) != 0)
            status = write_failed(found.gl_pathv[i], "remove", error);
    globfree(&found);
    return status;
}

uint64_t folder_bytes(const struct folder *folder, const char *pattern)
{
    glob_t found;
    struct stat about;
    uint64_t total = 0;
    (void)folder_glob(folder, pattern, &found, NULL); /* there may be no folder yet */
    for (size_t i = 0; i < found.gl_pathc; i++)
        total += stat(found.gl_pathv[i], &about) == 0 ? (uint64_t)about.st_size : 0;
    globfree(&found);
    return total;
}

uint64_t folder_free_bytes(const struct folder *folder)
{
    char copy[FOLDER_BYTES], *at = copy;
    struct statvfs disk;
    (void)snprintf(copy, sizeof copy, "%s", folder->path);
    while (statvfs(at, &disk) != 0) {
        if (strlen(at) <= 1 && (*at == '.' || *at == '/'))
            return UINT64_MAX;
        at = dirname(at);
    }
    return disk.f_blocks == 0 ? UINT64_MAX : (uint64_t)disk.f_bavail * disk.f_frsize;
}

static mtb_status make_folders(const struct folder *folder, mtb_error *error)
{
    struct path path = folder_file(folder, "");
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST)
            return write_failed(path.text, "make the folder", error);
        *slash = '/';
    }
    return MTB_OK;
}

static mtb_status take_over(struct folder *folder, const char *program, bool quiet,
                            mtb_error *error)
{
    TRY(make_folders(folder, error));
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return write_failed(folder->path, "open", error);
    /* Some cluster file systems have no locks at all. The token is enough there. */
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (!quiet)
            complain(program, "waiting for another run to finish with %s", folder->path);
        if (flock(folder->lock, LOCK_EX) != 0)
            return FAIL_IO(error, folder->path, "lock");
    }
    return remove_leftovers(folder, error);
}

mtb_status folder_open(struct folder *folder, const struct comm *comm, bool quiet, mtb_error *error)
{
    folder->token = comm_sum(scramble((uint64_t)getpid() << 32 ^ (uint64_t)time(NULL)));
    return comm_agree(
        comm, comm_is_root(comm) ? take_over(folder, comm->program, quiet, error) : MTB_OK, error);
}

mtb_status folder_close(struct folder *folder, mtb_error *error)
{
    int lock = folder->lock;
    folder->lock = -1;
    return lock < 0 || close(lock) == 0 ? MTB_OK : FAIL_IO(error, folder->path, "close");
}

mtb_status folder_publish(const struct folder *folder, struct table_id id, mtb_error *error)
{
    struct path path = folder_table(folder, id);
    if (rename(folder_temporary(folder, id).text, path.text) != 0)
        return write_failed(path.text, "rename into place", error);
    /* EINVAL is a file system that cannot sync folders, as some shared ones cannot. */
    return file_sync(folder->lock) || errno == EINVAL ? MTB_OK
                                                      : write_failed(folder->path, "sync", error);
}
