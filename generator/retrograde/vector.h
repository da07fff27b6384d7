/* A vector of margins, as wide as the instruction set that this file is compiled for. The build
 * defines LANE_BITS (16 or 32) and VECTOR_BYTES. */
#pragma once

#include <stdint.h>
#include <string.h>

#if LANE_BITS == 16
typedef int16_t lane;
#else
typedef int32_t lane;
#endif

typedef lane vector __attribute__((vector_size(VECTOR_BYTES)));

enum {
    LANES = VECTOR_BYTES / sizeof(lane)
};

static inline vector vector_load(const lane *from)
{
    vector value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void vector_store(lane *to, vector value)
{
    memcpy(to, &value, sizeof value);
}

#ifdef __clang__

#define vector_max __builtin_elementwise_max
#define vector_min __builtin_elementwise_min

#else

/* GCC turns each of these loops into one instruction. */
static inline vector vector_max(vector a, vector b)
{
    vector result;
#pragma omp simd
    for (int i = 0; i < LANES; i++)
        result[i] = (lane)(a[i] > b[i] ? a[i] : b[i]);
    return result;
}

static inline vector vector_min(vector a, vector b)
{
    vector result;
#pragma omp simd
    for (int i = 0; i < LANES; i++)
        result[i] = (lane)(a[i] < b[i] ? a[i] : b[i]);
    return result;
}

#endif
