/* What this machine allows, and large buffers. */
#ifndef GENERATOR_PLAN_MACHINE_H
#define GENERATOR_PLAN_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* Its memory, or less if this process's cgroup says so. */
uint64_t machine_memory(void);

/* The bytes free where `path` is or would be made; UINT64_MAX if that cannot be told. */
uint64_t machine_free_disk(const char *path);

/* The most memory that this process has held. */
uint64_t machine_peak_memory(void);

/* Mapped, not from malloc, so that freeing returns it at once and a run's peak can be predicted. */
struct pages {
    uint8_t *bytes; /* NULL when out of memory */
    size_t size;
};

struct pages pages_new(size_t size);
void pages_free(struct pages *pages);

#endif
