#include "generator/plan/machine.h"

#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "format/base/arithmetic.h"

/* The number that a file starts with. A missing file, or "max", is no limit. */
static uint64_t read_limit(const char *path)
{
    char text[32] = "", *end;
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    bool was_read = fgets(text, sizeof text, file) != NULL;
    uint64_t limit = strtoull(text, &end, 10);
    return fclose(file) == 0 && was_read && end != text ? limit : UINT64_MAX;
}

/* A group is bound by the limit of every group above it. */
static uint64_t group_limit(const char *mount, char *group, const char *name)
{
    uint64_t limit = UINT64_MAX;
    for (char *slash = strchr(group, '\n'); slash; slash = strrchr(group, '/')) {
        char path[2 * PATH_MAX];
        *slash = '\0';
        (void)snprintf(path, sizeof path, "%s%s/%s", mount, group, name);
        limit = smaller(limit, read_limit(path));
    }
    return limit;
}

uint64_t machine_memory(void)
{
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        char *version_1 = strstr(line, ":memory:");
        if (version_1)
            limit = smaller(limit, group_limit("/sys/fs/cgroup/memory", version_1 + 8,
                                               "memory.limit_in_bytes"));
        else if (strncmp(line, "0::", 3) == 0)
            limit = smaller(limit, group_limit("/sys/fs/cgroup", line + 3, "memory.max"));
    }
    (void)fclose(groups); /* it was only read */
    return limit;
}

uint64_t machine_free_disk(const char *path)
{
    char copy[PATH_MAX], *at = copy;
    struct statvfs disk;
    (void)snprintf(copy, sizeof copy, "%s", path);
    while (statvfs(at, &disk) != 0) {
        if (strlen(at) <= 1 && (*at == '.' || *at == '/'))
            return UINT64_MAX;
        at = dirname(at);
    }
    return disk.f_blocks == 0 ? UINT64_MAX : (uint64_t)disk.f_bavail * disk.f_frsize;
}

uint64_t machine_peak_memory(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss * 1024 : 0;
}

struct pages pages_new(size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return (struct pages){0};
#ifdef MADV_HUGEPAGE
    /* Only advice. Small buffers go without, because a huge page is held whole once touched. */
    if (size >= 16 << 20)
        (void)madvise(bytes, size, MADV_HUGEPAGE);
#endif
    return (struct pages){bytes, size};
}

void pages_free(struct pages *pages)
{
    if (pages->bytes)
        (void)munmap(pages->bytes, pages->size);
    *pages = (struct pages){0};
}
