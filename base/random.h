#pragma once

#include <stdint.h>

/* Spreads a number over 64 bits, for hash tables and seeded samples. No file depends on it. */
static inline uint64_t scramble(uint64_t x)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    x = (x + 1) * golden_ratio;
    x = (x ^ x >> 32) * golden_ratio;
    return x ^ x >> 32;
}
