/* The kernels' inner loops, with one subset in each lane of a vector. The build compiles this file
 * for each instruction set and value width, and defines KERNEL_NAME.
 *
 * Both kernels maximise: margins are negated on the way in and out when the second player moves. */
#include "base/arithmetic.h"
#include "generator/retrograde/kernel.h"
#include "generator/retrograde/shapes.h"
#include "generator/retrograde/vector.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    MAX_TERMS = 1 << DIRECT_EMPTIES, /* one for each set of empty cells */
    HALF_FILLS = 12,
    STRIP = 1024 / VECTOR_BYTES, /* vectors that are worked on together, within the L1 cache */
};

/* The picks of the numbers that each fill gives to the empty cells: the even permutations, then the
 * odd. Those that move only the first two cells, or three, come first and serve smaller counts. */
static const uint8_t FILLS[2][HALF_FILLS][DIRECT_EMPTIES] = {
    {{0, 1, 2, 3},
     {2, 0, 1, 3},
     {1, 2, 0, 3},
     {1, 0, 3, 2},
     {0, 3, 1, 2},
     {3, 1, 0, 2},
     {0, 2, 3, 1},
     {3, 0, 2, 1},
     {2, 3, 0, 1},
     {2, 1, 3, 0},
     {1, 3, 2, 0},
     {3, 2, 1, 0}},
    {{1, 0, 2, 3},
     {0, 2, 1, 3},
     {2, 1, 0, 3},
     {0, 1, 3, 2},
     {3, 0, 1, 2},
     {1, 3, 0, 2},
     {2, 0, 3, 1},
     {0, 3, 2, 1},
     {3, 2, 0, 1},
     {1, 2, 3, 0},
     {3, 1, 2, 0},
     {2, 3, 1, 0}},
};

struct shape {
    const vector *numbers[MTB_MAX_CELLS]; /* by cell: each subset's number there, or ones */
    int empty_rows[DIRECT_EMPTIES], empty_cols[DIRECT_EMPTIES];
};

/* With the placed numbers known, the margin is a polynomial in the numbers of the empty cells: each
 * line adds its product so far to the term for the set of empty cells that it holds. */
struct polynomial {
    const vector *coefficients[MAX_TERMS]; /* strips */
    vector sums[MAX_LINES][STRIP];         /* what those point to */
};

static const vector ZEROS[STRIP];

/* Only the steps from `changed` on differ from the last shape. */
INLINE void describe_shape(const struct kernel_ply *ply, const struct shape_cursor *cursor,
                           int changed, int empties, struct shape *shape)
{
    int cols = ply->index.board.cols;
    size_t stride = ply->stride / LANES;
    const vector *numbers = (const vector *)ply->placed + changed * stride;
    for (int step = changed; step < cursor->ply; step++, numbers += stride)
        shape->numbers[spot_row(cursor->spots[step]) * cols + spot_col(cursor->spots[step])] =
            numbers;
    uint64_t empty = shape_cursor_empty_spots(cursor);
#pragma GCC unroll 4
    for (int i = 0; i < empties; i++, empty &= empty - 1) {
        unsigned spot = (unsigned)__builtin_ctzll(empty);
        shape->empty_rows[i] = spot_row(spot);
        shape->empty_cols[i] = spot_col(spot);
        shape->numbers[spot_row(spot) * cols + spot_col(spot)] = numbers;
    }
}

/* The vectors from `first` on of each row of values. */
struct strip {
    size_t first, count;
};

INLINE void add_lines_of(int length, const struct shape *shape, int lines, int empties,
                         bool columns, struct strip strip, struct polynomial *polynomial)
{
    const int *line_of_empty = columns ? shape->empty_cols : shape->empty_rows;
    for (int line = 0; line < lines; line++) {
        const vector *const *factors = shape->numbers + (columns ? line : line * length);
        unsigned term = 0;
#pragma GCC unroll 4
        for (int i = 0; i < empties; i++)
            term |= (unsigned)(line_of_empty[i] == line) << i;
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): term is below 1 << empties. */
        const vector *before = polynomial->coefficients[term];
        vector *sum = polynomial->sums[columns ? length + line : line];
        polynomial->coefficients[term] = sum;
        for (size_t v = 0; v < strip.count; v++) {
            vector product = factors[0][strip.first + v];
#pragma GCC unroll 8
            for (int i = 1; i < length; i++)
                product *= factors[columns ? i * lines : i][strip.first + v];
            sum[v] = columns ? before[v] - product : before[v] + product;
        }
    }
}

/* A constant length unrolls the product. */
INLINE void add_lines(int length, const struct shape *shape, int lines, int empties, bool columns,
                      struct strip strip, struct polynomial *polynomial)
{
    if (length == 2)
        add_lines_of(2, shape, lines, empties, columns, strip, polynomial);
    else if (length == 3)
        add_lines_of(3, shape, lines, empties, columns, strip, polynomial);
    else if (length == 4)
        add_lines_of(4, shape, lines, empties, columns, strip, polynomial);
    else
        add_lines_of(length, shape, lines, empties, columns, strip, polynomial);
}

/* The picks that a fill gives to the cells of a term, as a mask. Known when compiling. */
INLINE unsigned picks_of_term(const uint8_t *fill, int term)
{
    return (term & 1U) << fill[0] | (term >> 1 & 1U) << fill[1] | (term >> 2 & 1U) << fill[2] |
           (term >> 3 & 1U) << fill[3];
}

/* The values, for the mover, of the fills of one parity. products[m] is that of the unused numbers
 * with the picks in m, with the mover's sign. */
INLINE void score_fills(const struct polynomial *polynomial, size_t v, const vector *products,
                        int empties, int parity, vector *values)
{
    int count = empties == 4 ? HALF_FILLS : empties == 3 ? 3 : 1;
#pragma GCC unroll 16
    for (int term = 0; term < 1 << empties; term++) {
        /* Of the sixteen terms, about five are there. With fewer, looking costs more than
         * adding. */
        if (empties == 4 && term > 0 && polynomial->coefficients[term] == ZEROS)
            continue;
        vector coefficient = polynomial->coefficients[term][v];
#pragma GCC unroll 12
        for (int f = 0; f < count; f++) {
            vector part = coefficient * products[picks_of_term(FILLS[parity][f], term)];
            values[f] = term > 0 ? values[f] + part : part;
        }
    }
}

/* The worst of the three fills that give this cell this pick. */
INLINE vector worst_after_move(const vector *values, int parity, int cell, int pick)
{
    vector worst = {0};
    bool found = false;
#pragma GCC unroll 12
    for (int f = 0; f < HALF_FILLS; f++) {
        if (FILLS[parity][f][cell] == pick) {
            worst = found ? vector_min(worst, values[f]) : values[f];
            found = true;
        }
    }
    return worst;
}

/* With three cells empty, a move leaves the opponent one even and one odd fill, and any such pair
 * can be left: the mover gets the worse of the best even fill and the best odd one. With four, it
 * follows that the mover picks a move and a parity, and the opponent one of the fills that
 * match. */
INLINE vector best_of_parity(const struct polynomial *polynomial, size_t v, const vector *products,
                             int empties, int parity)
{
    vector values[HALF_FILLS];
    score_fills(polynomial, v, products, empties, parity, values);
    if (empties < 4)
        return empties < 3 ? values[0] : vector_max(vector_max(values[0], values[1]), values[2]);
    vector best = worst_after_move(values, parity, 0, 0);
#pragma GCC unroll 16
    for (int move = 1; move < 16; move++)
        best = vector_max(best, worst_after_move(values, parity, move / 4, move % 4));
    return best;
}

INLINE vector best_value(const struct polynomial *polynomial, size_t v, const vector *products,
                         int empties)
{
    vector even = best_of_parity(polynomial, v, products, empties, 0);
    if (empties < 2)
        return even;
    vector odd = best_of_parity(polynomial, v, products, empties, 1);
    return empties == 3 ? vector_min(even, odd) : vector_max(even, odd);
}

/* A vector may spill into the next row, which overwrites it, but not past `end`. */
INLINE void solve_strip(const struct kernel_ply *ply, const struct shape *shape, int empties,
                        struct strip strip, lane *row, const lane *end)
{
    int rows = ply->index.board.rows, cols = ply->index.board.cols;
    struct polynomial polynomial;
#pragma GCC unroll 16
    for (int term = 0; term < 1 << empties; term++)
        polynomial.coefficients[term] = ZEROS;
    add_lines(cols, shape, rows, empties, false, strip, &polynomial);
    add_lines(rows, shape, cols, empties, true, strip, &polynomial);
    const vector *products = (const vector *)ply->unused + (strip.first << empties);
    lane *to = row + strip.first * LANES;
    for (size_t v = 0; v < strip.count; v++, to += LANES, products += 1 << empties) {
        vector margins = best_value(&polynomial, v, products, empties) * products[0];
        if (end - to >= LANES)
            vector_store(to, margins);
        else
            for (int i = 0; i < end - to; i++)
                to[i] = margins[i];
    }
}

INLINE void direct_with(const struct kernel_ply *ply, uint64_t first, size_t count, lane *row,
                        int empties)
{
    size_t subsets = ply->index.subsets, vectors = divide_up(subsets, LANES);
    const lane *end = row + count * subsets;
    struct shape_cursor cursor;
    struct shape shape;
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
        shape.numbers[cell] = ply->placed;
    shape_cursor_seek(&cursor, &ply->index, first);
    for (int changed = 0; row < end; row += subsets, changed = shape_cursor_next(&cursor)) {
        describe_shape(ply, &cursor, changed, empties, &shape);
        if (empties == 0) /* one subset: a constant strip has no loops */
            solve_strip(ply, &shape, empties, (struct strip){0, 1}, row, end);
        for (size_t v = 0; empties > 0 && v < vectors; v += STRIP)
            solve_strip(ply, &shape, empties, (struct strip){v, smaller(STRIP, vectors - v)}, row,
                        end);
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

/* A number that sorts into step t, put in a given cell, makes a child shape that does not depend
 * on the subset. So first take the best cell for each step, over whole rows, and then the best
 * unused number for each subset. */
static void back_up(const struct kernel_ply *ply, const void *const *children, void *scratch,
                    void *row)
{
    int empties = ply->empties;
    lane sign = first_player_moves(ply->index.ply) ? 1 : -1, *by_step = scratch, *margins = row;
    for (int step = 0; step <= ply->index.ply; step++, children += empties) {
        for (size_t at = 0; at < ply->child_index.subsets; at += LANES) {
            vector best = vector_load((const lane *)children[0] + at) * sign;
            for (int cell = 1; cell < empties; cell++)
                best = vector_max(best, vector_load((const lane *)children[cell] + at) * sign);
            vector_store(by_step + step * ply->step_stride + at, best);
        }
    }
    const uint32_t *successors = ply->successors;
    for (size_t s = 0, subsets = ply->index.subsets; s < subsets; s++, successors += empties) {
        int32_t best = by_step[successors[0]];
#pragma GCC unroll 16
        for (int i = 1; i <= DIRECT_EMPTIES; i++)
            best = by_step[successors[i]] > best ? by_step[successors[i]] : best;
        for (int i = DIRECT_EMPTIES + 1; i < empties; i++)
            best = by_step[successors[i]] > best ? by_step[successors[i]] : best;
        margins[s] = (lane)(best * sign);
    }
}

const struct kernel_functions KERNEL_NAME = {direct, back_up, LANES};
