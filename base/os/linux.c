#include "base/arithmetic.h"
#include "base/os/os.h"

#ifdef SYSTEM_LINUX

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static const uint64_t NO_LIMIT = UINT64_MAX;

/* The number in a column of a group's file. A missing file, "max" or -1 is no limit. */
static uint64_t read_limit(const char *group, const char *name, int column)
{
    char path[2 * PATH_MAX], text[64] = "", *end;
    (void)snprintf(path, sizeof path, "%s/%s", group, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return NO_LIMIT;
    bool was_read = fgets(text, sizeof text, file) != NULL;
    const char *start = text + (column ? strcspn(text, " ") : 0);
    uint64_t limit = strtoull(start, &end, 10);
    return fclose(file) == 0 && was_read && end != start ? limit : NO_LIMIT;
}

typedef uint64_t limit_fn(const char *group, bool version_1);

static uint64_t memory_limit(const char *group, bool version_1)
{
    return read_limit(group, version_1 ? "memory.limit_in_bytes" : "memory.max", 0);
}

static uint64_t core_limit(const char *group, bool version_1)
{
    uint64_t quota = read_limit(group, version_1 ? "cpu.cfs_quota_us" : "cpu.max", 0);
    uint64_t period = read_limit(group, version_1 ? "cpu.cfs_period_us" : "cpu.max", !version_1);
    return quota == NO_LIMIT ? NO_LIMIT : divide_up(quota, larger(period, 1));
}

/* A line of /proc/self/cgroup is a number, the controllers (none in version 2) and a group, which
 * is bound by the limit of every group above it. */
static uint64_t line_limit(char *line, const char *controller, limit_fn *limit_of)
{
    char controllers[256], wanted[32], group[PATH_MAX + 64];
    (void)strsep(&line, ":");
    const char *names = strsep(&line, ":");
    if (!line)
        return NO_LIMIT;
    (void)snprintf(controllers, sizeof controllers, ",%s,", names);
    (void)snprintf(wanted, sizeof wanted, ",%s,", controller);
    if (*names && !strstr(controllers, wanted))
        return NO_LIMIT;
    uint64_t limit = NO_LIMIT;
    for (char *end = strchr(line, '\n'); end; end = strrchr(line, '/')) {
        *end = '\0';
        (void)snprintf(group, sizeof group, "/sys/fs/cgroup/%s%s", *names ? controller : "", line);
        limit = smaller(limit, limit_of(group, *names));
    }
    return limit;
}

static uint64_t cgroup_limit(const char *controller, limit_fn *limit_of)
{
    uint64_t limit = NO_LIMIT;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);)
        limit = smaller(limit, line_limit(line, controller, limit_of));
    (void)fclose(groups); /* it was only read */
    return limit;
}

uint64_t machine_memory(void)
{
    struct rlimit addresses;
    uint64_t limit = getrlimit(RLIMIT_AS, &addresses) == 0 ? addresses.rlim_cur : NO_LIMIT;
    return smaller((uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
                   smaller(limit, cgroup_limit("memory", memory_limit)));
}

int machine_core_quota(void)
{
    return (int)larger(smaller(cgroup_limit("cpu", core_limit), MTB_MAX_THREADS), 1);
}

/* By the system call, since its wrapper would need _GNU_SOURCE. It fails if there are more cores
 * than the set holds. */
struct core_set machine_core_set(void)
{
    struct core_set set = {{0}};
    return syscall(SYS_sched_getaffinity, 0, sizeof set, &set) < 0 ? first_cores(MTB_MAX_THREADS)
                                                                   : set;
}

#endif
