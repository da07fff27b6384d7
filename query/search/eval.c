#include "query/search/eval.h"

typedef float floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(16), aligned(4), may_alias));

enum {
    LANES = RATING_LANES,
    SHORT_LINE = 4,
};

static const float INVERSE[MTB_MAX_CELLS + 1] = {
    0,       1,        1.F / 2,  1.F / 3,  1.F / 4,  1.F / 5,  1.F / 6,  1.F / 7, 1.F / 8,
    1.F / 9, 1.F / 10, 1.F / 11, 1.F / 12, 1.F / 13, 1.F / 14, 1.F / 15, 1.F / 16};

/* What a rating makes of a line's mean product, by its empty cells: for the opponent's lines, and
 * the mover's. These were tuned for the smallest proofs on 4x4, not for the truest values. */
static const float WEIGHT[2][MTB_MAX_SIDE + 1] = {
    {0.93F, 0.97F, 1.06F, 1.03F, 1.05F, 1.05F, 1.05F, 1.05F, 1.05F},
    {1.03F, 0.93F, 1.14F, 1.28F, 1.42F, 1.42F, 1.42F, 1.42F, 1.42F},
};

/* Each line's product so far, negative where it counts against the mover. */
static inline void signed_products(const struct geometry *geometry, const struct node *node,
                                   float *products)
{
    float sign = (float)node_sign(node);
#pragma GCC unroll 3
    for (int line = 0; line < PADDED_LINES; line += LANES)
        *(floats *)&products[line] =
            __builtin_convertvector(*(const ints *)&node->product[line], floats) *
            *(const floats *)&geometry->sign[line] * sign;
}

/* sums[m] is the sum of the products of every m unused numbers, up to m = longest. */
static inline void symmetric_sums(const struct node *node, int longest, float *sums)
{
    /* Whole numbers add sooner than floats. The largest sum, on 2x8, needs 38 bits. */
    int64_t whole[MTB_MAX_SIDE + 1] = {1};
    for (int i = 0; i < node->empties; i++) {
#pragma GCC unroll 8
        for (int m = longest; m > 0; m--)
            whole[m] += whole[m - 1] * node->unused[i];
    }
#pragma GCC unroll 9
    for (int m = 0; m <= longest; m++)
        sums[m] = (float)whole[m];
}

/* means[m] is the mean product of m unused numbers. */
static inline __attribute__((always_inline)) void mean_products(const struct node *node,
                                                                int longest, float *means)
{
    float share = 1;
    symmetric_sums(node, longest, means);
#pragma GCC unroll 8
    for (int m = 1; m <= longest; m++) {
        share *= (float)m * INVERSE[m <= node->empties ? node->empties - m + 1 : 0];
        means[m] *= share;
    }
}

void eval_init(struct eval *eval, const struct geometry *geometry, const struct node *node)
{
    /* A full line has no slope, and reads the 0 before the means. */
    float padded[MTB_MAX_SIDE + 2] = {0}, *means = padded + 1, slopes[PADDED_LINES], mean = 0;
    if (geometry->longest_line <= SHORT_LINE)
        mean_products(node, SHORT_LINE, means);
    else
        mean_products(node, MTB_MAX_SIDE, means);
    signed_products(geometry, node, slopes);
    for (int line = 0; line < geometry->lines; line++) {
        mean += means[node->open[line]] * slopes[line];
        slopes[line] *= means[node->open[line] - 1];
    }
    memset(eval->slopes, 0, sizeof eval->slopes);
    int32_t least = INT32_MAX, most = INT32_MIN, total = 0, *next = eval->slopes;
    for (uint32_t cells = node->empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells);
        int32_t slope = (int32_t)(slopes[geometry->row_of[cell]] + slopes[geometry->col_of[cell]]);
        total += slope;
        slope = *next++ = slope * MTB_MAX_CELLS + cell;
        least = slope < least ? slope : least;
        most = slope > most ? slope : most;
    }
    int last = node->empties - 1;
    float usual = (float)total * INVERSE[node->empties];
    float high = ((float)most / MTB_MAX_CELLS - usual) * ((float)node->unused[last] - means[1]);
    float low = ((float)least / MTB_MAX_CELLS - usual) * ((float)node->unused[0] - means[1]);
    eval->mean = mean;
    eval->gain = high > low ? high : low;
    eval->greedy = high > low ? move_of(slope_cell(most), last) : move_of(slope_cell(least), 0);
}

/* Rates four picks in every empty cell. Each lane takes one number away. */
static inline __attribute__((always_inline)) void
rate_picks(const struct geometry *geometry, const struct node *node, const struct move_set *set,
           int first, int longest, const float *sums, const float *products, struct move_list *list)
{
    /* means[m] is the mean product of m of the other numbers. */
    floats number, means[MTB_MAX_SIDE + 1], sum = (floats){0} + 1, gains[MAX_LINES];
    for (int i = 0; i < LANES; i++)
        number[i] = (float)node->unused[first + i];
    means[0] = sum;
    float share = 1;
#pragma GCC unroll 8
    for (int m = 1; m <= longest; m++) {
        sum = sums[m] - sum * number;
        share *= (float)m * INVERSE[m < node->empties ? node->empties - m : 0];
        means[m] = sum * share;
    }
    floats base = (floats){0} + 0.01F; /* off zero, where the move would make a slow subnormal */
    for (int line = 0; line < geometry->lines; line++) {
        const float *weight = WEIGHT[products[line] > 0];
        int open = node->open[line], fewer = open - (open > 0);
        floats untouched = means[open] * (products[line] * weight[open]);
        base += untouched;
        gains[line] = means[fewer] * number * (products[line] * weight[fewer]) - untouched;
    }
    ints picks = (ints){0, 1, 2, 3} + first, bits = (ints){1, 2, 4, 8} << first;
    for (uint32_t left = node->empty; left; left &= left - 1) {
        int cell = __builtin_ctz(left);
        ints listed = (bits & set->picks[cell]) == bits;
        floats mean = base + gains[geometry->row_of[cell]] + gains[geometry->col_of[cell]];
        ints rating = ((ints)mean & ~MOVE_BITS) | (picks + cell * MTB_MAX_CELLS);
        *(ints *)&list->ratings[list->start[cell] + first] =
            (rating & listed) | ((ints)((floats){0} + UNLISTED) & ~listed);
    }
}

static inline __attribute__((always_inline)) void rate_all(const struct geometry *geometry,
                                                           const struct node *node,
                                                           const struct move_set *set, int longest,
                                                           struct move_list *list)
{
    float sums[MTB_MAX_SIDE + 1], products[PADDED_LINES];
    symmetric_sums(node, longest, sums);
    signed_products(geometry, node, products);
    for (int first = 0; first < node->empties; first += LANES)
        rate_picks(geometry, node, set, first, longest, sums, products, list);
}

void rate_moves(const struct geometry *geometry, const struct node *node,
                const struct move_set *set, struct move_list *list)
{
    list->count = list->scanned = 0;
    for (uint32_t left = node->empty; left; left &= left - 1) {
        list->start[__builtin_ctz(left)] = (uint8_t)list->count;
        list->count += (node->empties + LANES - 1) / LANES * LANES;
    }
    if (geometry->longest_line <= SHORT_LINE)
        rate_all(geometry, node, set, SHORT_LINE, list);
    else
        rate_all(geometry, node, set, MTB_MAX_SIDE, list);
}
