#include "base/os/program/program.h"

#ifdef SYSTEM_MACOS

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <sys/resource.h>
#include <unistd.h>

/* The name that it was started by may be a link, as Homebrew's are. */
bool program_path(char path[PATH_BYTES])
{
    char started_as[PATH_MAX];
    uint32_t room = sizeof started_as;
    return _NSGetExecutablePath(started_as, &room) == 0 && path_resolve(started_as, path);
}

/* Here fsync reaches only the drive's own cache. It is all that some file systems have. */
bool file_sync(int file)
{
    if (fcntl(file, F_FULLFSYNC) == 0)
        return true;
    return (errno == ENOTSUP || errno == ENOTTY || errno == EINVAL) && fsync(file) == 0;
}

void file_forget(int file)
{
    (void)file;
}

void memory_prefer_huge_pages(void *bytes, size_t size)
{
    (void)bytes, (void)size;
}

uint64_t program_peak_memory(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss : 0;
}

#endif
