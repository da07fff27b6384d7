/* What this machine allows the process. */
#ifndef QUERY_SHELL_MACHINE_H
#define QUERY_SHELL_MACHINE_H

#include <stdint.h>

enum {
    MAX_THREADS = 1024
};

/* Its memory, or less if the process's cgroup says so. */
uint64_t machine_memory(void);

/* The cores' worth of time that its cgroup allows, rounded up; MAX_THREADS at most. */
int machine_core_quota(void);

/* The cores that it may run on, within that quota. */
int machine_cores(void);

#endif
