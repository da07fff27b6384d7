/* What this machine allows the process. */
#ifndef FORMAT_SYSTEM_SYSTEM_H
#define FORMAT_SYSTEM_SYSTEM_H

#include <stdint.h>

/* Its memory, or less if the process's cgroup says so. */
uint64_t machine_memory(void);

/* The cores' worth of time that its cgroup allows, rounded up; MTB_MAX_THREADS at most. */
int machine_core_quota(void);

/* The cores that it may run on, within that quota. */
int machine_cores(void);

#endif
