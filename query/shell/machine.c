#include "query/shell/machine.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
