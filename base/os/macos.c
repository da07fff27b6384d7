#include "base/os/os.h"

#ifdef SYSTEM_MACOS

#include <mach/mach.h>
#include <unistd.h>

bool mapped_copy(void *to, const void *from, size_t size)
{
    vm_size_t copied = 0;
    return vm_read_overwrite(mach_task_self(), (vm_address_t)from, size, (vm_address_t)to,
                             &copied) == KERN_SUCCESS &&
           copied == size;
}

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
