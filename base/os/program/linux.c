#include "base/os/program/program.h"

#ifdef SYSTEM_LINUX

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

bool program_path(char path[PATH_BYTES])
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_BYTES - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool file_sync(int file)
{
    return fsync(file) == 0;
}

void file_forget(int file)
{
    (void)posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
}

void memory_prefer_huge_pages(void *bytes, size_t size)
{
    (void)madvise(bytes, size, MADV_HUGEPAGE);
}

uint64_t program_peak_memory(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}

#endif
