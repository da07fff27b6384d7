/* Makes a scorer from scorer_template.h for each instruction set and kind of board. Target
 * attributes choose the instructions, so no compiler flag is needed. Each set gives these
 * operations:
 *
 *     repeat(bytes)           those 16 bytes in each 16 of a vector
 *     fetch(table, indexes)   table[index] within each 16 bytes
 *     top_bits(bytes)         the top bit of each byte
 *     add(a, b)               a + b in unsigned 16-bit lanes, stopping at 65,535
 *     deduct(a, b)            a - b in the same, stopping at 0
 */
#include "query/search/scorer.h"

#include "base/arithmetic.h"
#include "base/os/which.h"

/* ---- What every set shares ---- */

/* A batch's loops must become straight code that keeps its sums in registers. Clang does that
 * unasked. GCC has to be told to unroll, and not to put off each product until its last use. */
#ifdef __clang__
#define UNROLLED
#define IN_GIVEN_ORDER
#else
#define UNROLLED _Pragma("GCC unroll 4")
#define IN_GIVEN_ORDER __attribute__((optimize("no-tree-ter", "no-tree-reassoc")))
#endif

/* What a scorer needs to know of a board when it is compiled. On a square board, the rows count as
 * the long lines. */
struct kind {
    bool is_wide; /* its scores pass 16 bits */
    int long_lines;
};

enum {
    MOST_LONG_LINES = 4,
    RUNS = 2,
    HEAD_CELLS = 4, /* the product of so many fits in 16 bits */
    ROW_STEP = 8    /* bytes, by which x86 can scale an index for nothing */
};

/* Where a byte of a 64-bit word, counted from the low end, lies in memory. */
#define PLACE_IN_WORD(byte) (uint8_t)(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - (byte) : (byte))

#define EACH_KIND(DO) DO(0, 1) DO(0, 2) DO(0, 3) DO(0, 4) DO(1, 2) DO(1, 3)
typedef struct scorer scorers[2][MOST_LONG_LINES];

/* A goal test, as one of whether the long lines lead the short lines by enough. */
struct contest {
    byte_list numbers;
    uint8_t rows[MTB_MAX_CELLS]; /* by cell: where its row is in a batch, in ROW_STEPs */
    int length, along, across;   /* of a long line, and the steps from cell to cell */
    int32_t lead;                /* that the long lines need */
    uint64_t flip;               /* all ones if the mover has the long lines */
};

/* Only 4x4 has four long lines, so its scorer has constants for all of its loops. */
static inline __attribute__((always_inline)) void
contest_init(struct contest *contest, struct kind kind, const struct goal_test *test)
{
    mtb_board board =
        kind.long_lines == MOST_LONG_LINES ? (mtb_board){4, 4} : test->geometry->board;
    bool rows_are_long = board.rows <= board.cols;
    bool mover_is_long = first_player_moves(test->node->ply) == rows_are_long;
    contest->lead = mover_is_long ? test->goal : 1 - test->goal;
    contest->numbers = test->node->numbers;
    contest->length = rows_are_long ? board.cols : board.rows;
    contest->along = rows_are_long ? 1 : board.cols;
    contest->across = rows_are_long ? board.cols : 1;
    contest->flip = mover_is_long ? UINT64_MAX : 0;
    byte_list rows = test->node->places * (BATCH / ROW_STEP);
    memcpy(contest->rows, &rows, sizeof rows);
}

/* In a set of endgame moves each slot has a run of bits, one for each pick. This exchanges the
 * first two runs, by flipping in both the bits in which they differ. */
static inline uint32_t with_first_slots_exchanged(uint32_t moves)
{
    uint32_t differ = (moves ^ moves >> ENDGAME_EMPTIES) & ((1U << ENDGAME_EMPTIES) - 1);
    return moves ^ differ ^ differ << ENDGAME_EMPTIES;
}

/* ---- The sets ---- */

typedef uint8_t bytes16 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t halves8 __attribute__((vector_size(16)));

#ifndef __wasm_simd128__ /* a browser would download this set, and never run it */

static inline bytes16 plain_fetch(bytes16 table, bytes16 indexes)
{
    bytes16 fetched;
    for (int i = 0; i < 16; i++)
        fetched[i] = table[indexes[i] % 16];
    return fetched;
}

static inline uint64_t plain_top_bits(bytes16 bytes)
{
    typedef uint64_t words __attribute__((vector_size(16)));
    const uint64_t add_bytes = UINT64_C(0x0101010101010101);
    words bits = (words)((bytes16)(bytes > 127) &
                         (bytes16){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return bits[0] * add_bytes >> 56 | bits[1] * add_bytes >> 56 << 8;
}

static inline halves8 plain_add(halves8 a, halves8 b)
{
    return (a + b) | (halves8)(a + b < a);
}

static inline halves8 plain_deduct(halves8 a, halves8 b)
{
    return (a - b) & (halves8)(a > b);
}

#define plain_repeat(bytes) (bytes)

#define SET plain
#define TARGET
#define VECTOR_BYTES 16
#include "query/search/scorer_template.h"

#endif

#if defined(__x86_64__)

#include <immintrin.h>

#define narrow_fetch(table, indexes) _mm_shuffle_epi8((__m128i)(table), (__m128i)(indexes))
#define narrow_top_bits(bytes) (uint64_t) _mm_movemask_epi8((__m128i)(bytes))
#define narrow_add(a, b) _mm_adds_epu16((__m128i)(a), (__m128i)(b))
#define narrow_deduct _mm_subs_epu16
#define NARROW_TARGET __attribute__((target("ssse3")))

#ifdef MAY_USE_AVX2
#define avx2_repeat(bytes) _mm256_broadcastsi128_si256((__m128i)(bytes))
#define avx2_fetch(table, indexes) _mm256_shuffle_epi8((__m256i)(table), (__m256i)(indexes))
#define avx2_top_bits(bytes) (uint64_t)(uint32_t) _mm256_movemask_epi8((__m256i)(bytes))
#define avx2_add(a, b) _mm256_adds_epu16((__m256i)(a), (__m256i)(b))
#define avx2_deduct _mm256_subs_epu16
#define SET avx2
#define TARGET __attribute__((target("avx2")))
#define VECTOR_BYTES 32
#include "query/search/scorer_template.h"
#endif

#ifdef MAY_USE_AVX512
#define avx512_repeat(bytes) _mm512_broadcast_i32x4((__m128i)(bytes))
#define avx512_fetch(table, indexes) _mm512_shuffle_epi8((__m512i)(table), (__m512i)(indexes))
#define avx512_top_bits(bytes) (uint64_t) _mm512_movepi8_mask((__m512i)(bytes))
#define avx512_add(a, b) _mm512_adds_epu16((__m512i)(a), (__m512i)(b))
#define avx512_deduct _mm512_subs_epu16
#define SET avx512
#define TARGET __attribute__((target("avx512bw")))
#define VECTOR_BYTES 64
#include "query/search/scorer_template.h"
#endif

#elif defined(__aarch64__)

#include <arm_neon.h>

#define narrow_fetch(table, indexes) vqtbl1q_u8((uint8x16_t)(table), (uint8x16_t)(indexes))
#define narrow_top_bits plain_top_bits
#define narrow_add(a, b) vqaddq_u16((uint16x8_t)(a), (uint16x8_t)(b))
#define narrow_deduct vqsubq_u16
#define NARROW_TARGET

#elif defined(__wasm_simd128__)

#include <wasm_simd128.h>

#define narrow_fetch(table, indexes) wasm_i8x16_swizzle((v128_t)(table), (v128_t)(indexes))
#define narrow_top_bits(bytes) (uint64_t) wasm_i8x16_bitmask((v128_t)(bytes))
#define narrow_add(a, b) wasm_u16x8_add_sat((v128_t)(a), (v128_t)(b))
#define narrow_deduct wasm_u16x8_sub_sat
#define NARROW_TARGET

#endif

#ifdef NARROW_TARGET
#define narrow_repeat(bytes) (bytes)
#define SET narrow
#define TARGET NARROW_TARGET
#define VECTOR_BYTES 16
#include "query/search/scorer_template.h"
#endif

static const scorers *const SCORERS[] = {
#ifndef __wasm_simd128__
    [PLAIN_VECTORS] = &plain_scorers,
#endif
#ifdef NARROW_TARGET
    [VECTORS_128] = &narrow_scorers,
#endif
#ifdef MAY_USE_AVX2
    [VECTORS_256] = &avx2_scorers,
#endif
#ifdef MAY_USE_AVX512
    [VECTORS_512] = &avx512_scorers,
#endif
};

enum vectors vectors_available(void)
{
    enum vectors compiled = sizeof SCORERS / sizeof(void *) - 1;
#ifdef __x86_64__
    return (enum vectors)smaller(compiled, __builtin_cpu_supports("avx512bw") ? VECTORS_512
                                           : __builtin_cpu_supports("avx2")   ? VECTORS_256
                                           : __builtin_cpu_supports("ssse3")  ? VECTORS_128
                                                                              : PLAIN_VECTORS);
#else
    return compiled;
#endif
}

const struct scorer *scorer_for(const struct geometry *geometry, enum vectors vectors)
{
    bool is_wide = geometry->max_score >= UINT16_MAX;
    return &(*SCORERS[vectors])[is_wide][geometry->lines - geometry->longest_line - 1];
}
