#include "base/os/os.h"

#ifdef SYSTEM_MACOS

#include <unistd.h>

uint64_t machine_memory(void)
{
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

int machine_core_quota(void)
{
    return MTB_MAX_THREADS;
}

struct core_set machine_core_set(void)
{
    return first_cores(sysconf(_SC_NPROCESSORS_ONLN));
}

#endif
