/* Scores a batch of fills at once: with AVX2 in 16-bit lanes, and plainly otherwise. */
#ifndef QUERY_SEARCH_SCORING_H
#define QUERY_SEARCH_SCORING_H

#include "query/search/fills.h"
#include "query/search/node.h"
#include "query/search/simd.h"

#ifdef TACTICS_AVX2

/* Vectors 0 and 1 hold the even and the odd fills of the first 32, and vectors 2 and 3 the rest. */
enum {
    VECTORS = 4
};

static inline __attribute__((always_inline)) void
add_lines(const struct geometry *geometry, const struct node *node, const uint8_t *slot_of,
          const uint8_t *ranks, int first, int end, __m256i *sums)
{
    __m256i numbers = _mm256_broadcastsi128_si256((__m128i)node->unused);
    __m256i low_bytes = _mm256_set1_epi16(0xFF);
    for (int line = first; line < end; line++) {
        __m256i start = _mm256_set1_epi16((int16_t)node->product[line]);
        __m256i products[VECTORS] = {start, start, start, start};
        for (uint32_t cells = geometry->cells_of[line] & node->empty; cells; cells &= cells - 1) {
            const __m256i *slot =
                (const void *)(ranks + (size_t)slot_of[_tzcnt_u32(cells)] * BATCH);
#pragma GCC unroll 2
            for (int i = 0; i < VECTORS; i += 2) {
                __m256i pairs = _mm256_shuffle_epi8(numbers, _mm256_loadu_si256(slot++));
                products[i] = _mm256_mullo_epi16(products[i], pairs & low_bytes);
                products[i + 1] = _mm256_mullo_epi16(products[i + 1], _mm256_srli_epi16(pairs, 8));
            }
        }
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS; i++)
            sums[i] = _mm256_adds_epu16(sums[i], products[i]);
    }
}

/* Bit f says whether fill f gives the first player at least `margin`.
 *
 * A margin of 4x4 needs 17 bits, but a score fits in 16. So the two scores are summed apart, with
 * the margin added to one. If that one saturates it passes the other, as it truly does. */
static inline uint64_t fills_reaching(const struct geometry *geometry, const struct node *node,
                                      const uint8_t *slot_of, const uint8_t *ranks, int32_t margin)
{
    int32_t clamped = margin < -UINT16_MAX  ? -UINT16_MAX
                      : margin > UINT16_MAX ? UINT16_MAX
                                            : margin;
    __m256i for_first = _mm256_set1_epi16((int16_t)(clamped < 0 ? -clamped : 0));
    __m256i for_second = _mm256_set1_epi16((int16_t)(clamped > 0 ? clamped : 0));
    __m256i first[VECTORS] = {for_first, for_first, for_first, for_first};
    __m256i second[VECTORS] = {for_second, for_second, for_second, for_second};
    add_lines(geometry, node, slot_of, ranks, 0, geometry->board.rows, first);
    add_lines(geometry, node, slot_of, ranks, geometry->board.rows, geometry->lines, second);
    uint64_t reaching = 0;
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++) {
        __m256i reaches = _mm256_cmpeq_epi16(_mm256_max_epu16(first[i], second[i]), first[i]);
        uint64_t bits = (uint32_t)_mm256_movemask_epi8(reaches) & (0x55555555U << i % 2);
        reaching |= bits << (i / 2 * 32);
    }
    return reaching;
}

#else

static inline uint64_t fills_reaching(const struct geometry *geometry, const struct node *node,
                                      const uint8_t *slot_of, const uint8_t *ranks, int32_t margin)
{
    uint8_t unused[MTB_MAX_CELLS];
    int32_t products[MAX_LINES][BATCH], margins[BATCH] = {0};
    memcpy(unused, &node->unused, sizeof unused);
    for (int line = 0; line < geometry->lines; line++)
        for (int f = 0; f < BATCH; f++)
            products[line][f] = node->product[line];
    for (uint32_t cells = node->empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells);
        int32_t numbers[BATCH];
        for (int f = 0; f < BATCH; f++)
            numbers[f] = unused[ranks[slot_of[cell] * BATCH + f]];
        for (int f = 0; f < BATCH; f++)
            products[geometry->row_of[cell]][f] *= numbers[f];
        for (int f = 0; f < BATCH; f++)
            products[geometry->col_of[cell]][f] *= numbers[f];
    }
    for (int line = 0; line < geometry->lines; line++)
        for (int f = 0; f < BATCH; f++)
            margins[f] += line < geometry->board.rows ? products[line][f] : -products[line][f];
    uint64_t reaching = 0;
    for (int f = 0; f < BATCH; f++)
        reaching |= (uint64_t)(margins[f] >= margin) << f;
    return reaching;
}

#endif

/* Bit f says whether the mover reaches the goal in fill f. */
static inline uint64_t fills_won(const struct geometry *geometry, const struct node *node,
                                 const uint8_t *slot_of, const uint8_t *ranks, int32_t goal)
{
    bool first = first_player_moves(node->ply);
    uint64_t reaching = fills_reaching(geometry, node, slot_of, ranks, first ? goal : 1 - goal);
    return first ? reaching : ~reaching;
}

#endif
