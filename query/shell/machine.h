/* What this machine allows the process. */
#ifndef QUERY_SHELL_MACHINE_H
#define QUERY_SHELL_MACHINE_H

#include <stdint.h>

/* Its memory, or less if the process's cgroup says so. */
uint64_t machine_memory(void);

#endif
