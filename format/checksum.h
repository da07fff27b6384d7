#pragma once

#include <stddef.h>
#include <stdint.h>

/* XXH3, 64 bits, with a seed. */
uint64_t checksum(const void *bytes, size_t size, uint64_t seed);
