/* The kernels' inner loops, with one subset in each lane of a vector. The build compiles this file
 * for each instruction set and value width, and defines KERNEL_NAME.
 *
 * Both kernels maximise: margins are negated on the way in and out when the second player moves. */
#include "generator/kernel/kernel.h"
#include "generator/kernel/shapes.h"
#include "generator/kernel/vector.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    MAX_LINES = 10,                  /* rows plus columns peaks on 2x8 */
    MAX_TERMS = 1 << DIRECT_EMPTIES, /* one for each set of empty cells */
    HALF_FILLS = DIRECT_FILLS / 2,
};

/* With the placed numbers known, the margin is a polynomial in the numbers of the empty cells:
 * each line adds its product so far to the term for the empty cells that it holds. */
struct polynomial {
    const lane *factors[MTB_MAX_CELLS]; /* by cell: the row of its numbers, or of ones */
    uint8_t mask_of_line[MAX_LINES];    /* rows, then columns */
    uint32_t terms;                     /* bit m: some line's empty cells are the mask m */
};

INLINE void describe_shape(const struct kernel_ply *ply, const struct shape_cursor *cursor,
                           int empties, struct polynomial *polynomial)
{
    int rows = ply->index.board.rows, cols = ply->index.board.cols;
    const lane *numbers = ply->placed;
    for (int slot = 0; slot < cursor->ply; slot++, numbers += ply->stride) {
        unsigned spot = cursor->spots[slot];
        polynomial->factors[spot_row(spot) * cols + spot_col(spot)] = numbers;
    }
    memset(polynomial->mask_of_line, 0, sizeof polynomial->mask_of_line);
    uint64_t empty = shape_cursor_empty_spots(cursor);
    for (int i = 0; i < empties; i++, empty &= empty - 1) {
        unsigned spot = (unsigned)__builtin_ctzll(empty);
        polynomial->factors[spot_row(spot) * cols + spot_col(spot)] = numbers;
        polynomial->mask_of_line[spot_row(spot)] |= (uint8_t)(1U << i);
        polynomial->mask_of_line[rows + spot_col(spot)] |= (uint8_t)(1U << i);
    }
    polynomial->terms = 0;
    for (int line = 0; line < rows + cols; line++)
        polynomial->terms |= 1U << polynomial->mask_of_line[line];
}

INLINE vector line_product(const lane *const *factors, int length, int step, size_t at)
{
    vector product = vector_load(factors[0] + at);
    for (int i = 1; i < length; i++)
        product *= vector_load(factors[(ptrdiff_t)i * step] + at);
    return product;
}

/* The first player's margins of `count` fills, from fill `first` on. */
INLINE void score_fills(const struct kernel_ply *ply, uint32_t terms, const vector *coefficients,
                        const vector *products, int first, int count, vector *margins)
{
#pragma GCC unroll 16
    for (int f = 0; f < count; f++)
        margins[f] = coefficients[0];
    for (terms &= ~1U; terms; terms &= terms - 1) {
        int mask = __builtin_ctz(terms);
        const uint8_t *image = ply->image[mask] + first;
#pragma GCC unroll 16
        for (int f = 0; f < count; f++)
            margins[f] += coefficients[mask] * products[image[f]];
    }
}

/* With three cells empty, a move leaves one even and one odd fill for the opponent to choose from,
 * and any such pair can be left. So the mover gets the worse of the best even fill and the best
 * odd one. */
INLINE vector best_of_three(const vector *fills)
{
    return vector_min(vector_max(vector_max(fills[0], fills[1]), fills[2]),
                      vector_max(vector_max(fills[3], fills[4]), fills[5]));
}

/* With four, it follows that the mover picks a move and a parity, and the opponent one of the three
 * fills that match. These are those triples among the twelve even fills, and the twelve odd. */
static const uint8_t TRIPLES[2][16][3] = {
    {{0, 1, 2},
     {3, 4, 5},
     {6, 7, 8},
     {9, 10, 11},
     {3, 6, 9},
     {0, 7, 10},
     {1, 4, 11},
     {2, 5, 8},
     {4, 8, 10},
     {2, 6, 11},
     {0, 5, 9},
     {1, 3, 7},
     {5, 7, 11},
     {1, 8, 9},
     {2, 3, 10},
     {0, 4, 6}},
    {{0, 1, 2},
     {3, 4, 5},
     {6, 7, 8},
     {9, 10, 11},
     {3, 6, 9},
     {0, 7, 10},
     {1, 4, 11},
     {2, 5, 8},
     {5, 7, 11},
     {1, 8, 9},
     {2, 3, 10},
     {0, 4, 6},
     {4, 8, 10},
     {2, 6, 11},
     {0, 5, 9},
     {1, 3, 7}},
};

INLINE vector best_triple(const vector *fills, int parity)
{
    vector best = fills[0];
#pragma GCC unroll 16
    for (int move = 0; move < 16; move++) {
        const uint8_t *triple = TRIPLES[parity][move];
        vector worst = vector_min(vector_min(fills[triple[0]], fills[triple[1]]), fills[triple[2]]);
        best = move ? vector_max(best, worst) : worst;
    }
    return best;
}

/* The margins of the subsets from `at` on. */
INLINE vector solve_lanes(const struct kernel_ply *ply, const struct polynomial *polynomial,
                          int empties, size_t at)
{
    int rows = ply->index.board.rows, cols = ply->index.board.cols;
    lane sign = first_player_moves(ply->index.ply) ? 1 : -1;
    vector coefficients[MAX_TERMS], products[MAX_TERMS], fills[HALF_FILLS];
#pragma GCC unroll 16
    for (int mask = 0; mask < 1 << empties; mask++) {
        coefficients[mask] = (vector){0};
        products[mask] = vector_load((const lane *)ply->unused + mask * ply->stride + at) * sign;
    }
    for (int row = 0; row < rows; row++)
        coefficients[polynomial->mask_of_line[row]] +=
            line_product(polynomial->factors + (ptrdiff_t)row * cols, cols, 1, at);
    for (int col = 0; col < cols; col++)
        coefficients[polynomial->mask_of_line[rows + col]] -=
            line_product(polynomial->factors + col, rows, cols, at);
    coefficients[0] *= sign;

    static const int fill_counts[] = {1, 1, 2, 6, HALF_FILLS};
    score_fills(ply, polynomial->terms, coefficients, products, 0, fill_counts[empties], fills);
    if (empties < 2)
        return fills[0] * sign;
    if (empties == 2)
        return vector_max(fills[0], fills[1]) * sign;
    if (empties == 3)
        return best_of_three(fills) * sign;
    vector even = best_triple(fills, 0);
    score_fills(ply, polynomial->terms, coefficients, products, HALF_FILLS, HALF_FILLS, fills);
    return vector_max(even, best_triple(fills, 1)) * sign;
}

INLINE void direct_with(const struct kernel_ply *ply, uint64_t first, size_t count, lane *row,
                        int empties)
{
    size_t subsets = ply->index.subsets;
    const lane *end = row + count * subsets;
    struct shape_cursor cursor;
    struct polynomial polynomial;
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
        polynomial.factors[cell] = ply->placed;
    shape_cursor_seek(&cursor, &ply->index, first);
    for (; row < end; row += subsets, shape_cursor_next(&cursor)) {
        describe_shape(ply, &cursor, empties, &polynomial);
        for (size_t at = 0; at < subsets; at += LANES) {
            /* A vector may spill into the next row, which overwrites it, but not past the end. */
            vector margins = solve_lanes(ply, &polynomial, empties, at);
            size_t room = (size_t)(end - row) - at;
            if (room >= LANES)
                vector_store(row + at, margins);
            else
                memcpy(row + at, &margins, room * sizeof(lane));
        }
    }
}

/* A constant count of empty cells lets the compiler keep the fills in registers. */
static void direct(const struct kernel_ply *ply, uint64_t first, size_t count, void *rows)
{
    if (ply->empties == 0)
        direct_with(ply, first, count, rows, 0);
    else if (ply->empties == 1)
        direct_with(ply, first, count, rows, 1);
    else if (ply->empties == 2)
        direct_with(ply, first, count, rows, 2);
    else if (ply->empties == 3)
        direct_with(ply, first, count, rows, 3);
    else
        direct_with(ply, first, count, rows, 4);
}

/* A number that sorts into slot t, put in a given cell, makes a child shape that does not depend
 * on the subset. So first take the best cell for each slot, over whole rows, and then the best
 * unused number for each subset. */
static void back_up(const struct kernel_ply *ply, const void *const *children, void *scratch,
                    void *row)
{
    int empties = ply->empties;
    lane sign = first_player_moves(ply->index.ply) ? 1 : -1, *slots = scratch, *margins = row;
    for (int slot = 0; slot <= ply->index.ply; slot++, children += empties) {
        for (size_t at = 0; at < ply->child_index.subsets; at += LANES) {
            vector best = vector_load((const lane *)children[0] + at) * sign;
            for (int cell = 1; cell < empties; cell++)
                best = vector_max(best, vector_load((const lane *)children[cell] + at) * sign);
            vector_store(slots + slot * ply->slot_stride + at, best);
        }
    }
    const uint32_t *successors = ply->successors;
    for (size_t s = 0, subsets = ply->index.subsets; s < subsets; s++, successors += empties) {
        int32_t best = slots[successors[0]];
#pragma GCC unroll 16
        for (int i = 1; i <= DIRECT_EMPTIES; i++)
            best = slots[successors[i]] > best ? slots[successors[i]] : best;
        for (int i = DIRECT_EMPTIES + 1; i < empties; i++)
            best = slots[successors[i]] > best ? slots[successors[i]] : best;
        margins[s] = (lane)(best * sign);
    }
}

const struct kernel_functions KERNEL_NAME = {direct, back_up};
