/* Makes a scorer from scorer_template.h for each instruction set and width of lane. Target
 * attributes choose the instructions, so no compiler flag is needed. Each set gives three
 * operations on bytes:
 *
 *     fetch(table, indexes)   table[index] within each 16 bytes, or 0 for an index of 0x80
 *     top_bits(bytes)         one bit for each byte, which is all ones or all zeros
 *     deduct(a, b)            a - b in unsigned 16-bit lanes, stopping at 0
 */
#include "query/search/scorer.h"

#include "base/os/which.h"

typedef uint8_t bytes16 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t halves8 __attribute__((vector_size(16)));

static inline bytes16 plain_fetch(bytes16 table, bytes16 indexes)
{
    bytes16 fetched;
    for (int i = 0; i < 16; i++)
        fetched[i] = table[indexes[i] % 16];
    return fetched & (bytes16)(indexes < 16);
}

static inline uint32_t plain_top_bits(bytes16 bytes)
{
    typedef uint64_t words __attribute__((vector_size(16)));
    const uint64_t add_bytes = UINT64_C(0x0101010101010101);
    words bits =
        (words)(bytes & (bytes16){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return (uint32_t)(bits[0] * add_bytes >> 56 | bits[1] * add_bytes >> 56 << 8);
}

static inline bytes16 plain_deduct(bytes16 a, bytes16 b)
{
    return (bytes16)((halves8)a - (halves8)b) & (bytes16)((halves8)a > (halves8)b);
}

#define SET plain
#define TARGET
#define VECTOR_BYTES 16
#include "query/search/scorer_template.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define narrow_fetch(table, indexes) _mm_shuffle_epi8((__m128i)(table), (__m128i)(indexes))
#define narrow_top_bits(bytes) _mm_movemask_epi8((__m128i)(bytes))
#define narrow_deduct(a, b) _mm_subs_epu16((__m128i)(a), (__m128i)(b))
#define NARROW_TARGET __attribute__((target("ssse3")))

#ifdef MAY_USE_AVX2
#define wide_fetch(table, indexes) _mm256_shuffle_epi8((__m256i)(table), (__m256i)(indexes))
#define wide_top_bits(bytes) _mm256_movemask_epi8((__m256i)(bytes))
#define wide_deduct(a, b) _mm256_subs_epu16((__m256i)(a), (__m256i)(b))
#define SET wide
#define TARGET __attribute__((target("avx2")))
#define VECTOR_BYTES 32
#include "query/search/scorer_template.h"
#endif

#elif defined(__aarch64__)

#include <arm_neon.h>

#define narrow_fetch(table, indexes) vqtbl1q_u8((uint8x16_t)(table), (uint8x16_t)(indexes))
#define narrow_top_bits plain_top_bits
#define narrow_deduct(a, b) vqsubq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define NARROW_TARGET

#elif defined(__wasm_simd128__)

#include <wasm_simd128.h>

#define narrow_fetch(table, indexes) wasm_i8x16_swizzle((v128_t)(table), (v128_t)(indexes))
#define narrow_top_bits(bytes) wasm_i8x16_bitmask((v128_t)(bytes))
#define narrow_deduct(a, b) wasm_u16x8_sub_sat((v128_t)(a), (v128_t)(b))
#define NARROW_TARGET

#endif

#ifdef NARROW_TARGET
#define SET narrow
#define TARGET NARROW_TARGET
#define VECTOR_BYTES 16
#include "query/search/scorer_template.h"
#endif

static const struct scorer *const SCORERS[] = {
    [PLAIN_VECTORS] = plain_scorers,
#ifdef NARROW_TARGET
    [VECTORS_128] = narrow_scorers,
#endif
#ifdef MAY_USE_AVX2
    [VECTORS_256] = wide_scorers,
#endif
};

enum vectors vectors_available(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2"))
        return __builtin_cpu_supports("ssse3") ? VECTORS_128 : PLAIN_VECTORS;
#endif
    return sizeof SCORERS / sizeof(void *) - 1;
}

const struct scorer *scorer_for(mtb_board board, enum vectors vectors)
{
    return &SCORERS[vectors][board_max_score(board) > UINT16_MAX];
}
