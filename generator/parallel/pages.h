/* A rank's large buffers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Mapped, not from malloc, so that freeing returns it at once and a run's peak can be predicted. */
struct pages {
    uint8_t *bytes; /* NULL when out of memory */
    size_t size;
};

struct pages pages_new(size_t size);
void pages_free(struct pages *pages);
