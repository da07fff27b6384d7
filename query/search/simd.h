/* The few vector operations of the search that differ between instruction sets. */
#ifndef QUERY_SEARCH_SIMD_H
#define QUERY_SEARCH_SIMD_H

#include <stdint.h>

#ifdef TACTICS_AVX2
#include <immintrin.h>
#define FLOAT_BYTES 32
#else
#define FLOAT_BYTES 16
#endif

typedef float floats __attribute__((vector_size(FLOAT_BYTES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(FLOAT_BYTES), aligned(4), may_alias));
typedef uint64_t words __attribute__((vector_size(32), aligned(8), may_alias));

enum {
    LANES = FLOAT_BYTES / sizeof(float)
};

static inline floats select_floats(ints mask, floats yes, floats no)
{
#ifdef TACTICS_AVX2
    return _mm256_blendv_ps(no, yes, (__m256)mask);
#else
    return (floats)(((ints)yes & mask) | ((ints)no & ~mask));
#endif
}

/* One bit for each of the four words. */
static inline unsigned nonzero_words(const words *four)
{
#ifdef TACTICS_AVX2
    return (unsigned)_mm256_movemask_pd((__m256d)(*four != 0));
#else
    unsigned bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (unsigned)((*four)[i] != 0) << i;
    return bits;
#endif
}

/* The bits under the mask, closed up. */
static inline uint64_t extract_bits(uint64_t bits, uint64_t mask)
{
#ifdef TACTICS_AVX2
    return _pext_u64(bits, mask);
#else
    uint64_t extracted = 0;
    for (int i = 0; mask; mask &= mask - 1, i++)
        extracted |= (bits >> __builtin_ctzll(mask) & 1) << i;
    return extracted;
#endif
}

#endif
