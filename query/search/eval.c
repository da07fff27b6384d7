#include "query/search/eval.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    USUAL_LINES = 8, /* every board has at most so many, but 1x8, 2x7, 2x8 and their transposes */
    SHORT_LINE = 4,
    KEPT_GAIN = 102, /* in 256ths: a player keeps only part of a greedy move's gain */
};

/* ---- A node ---- */

ALWAYS_INLINE void eval_with(struct eval *eval, const struct geometry *geometry,
                             const struct node *node, const struct means *means, int lines,
                             int empties)
{
    const int64_t *of = means->of + 1; /* so that a full line has no slope */
    int32_t slopes[MAX_LINES], sign = node_sign(node);
    int64_t mean = 0, total = 0;
#pragma GCC unroll 10
    for (int line = 0; line < lines; line++) {
        mean += of[node->open[line]] * node->product[line];
        slopes[line] = (int32_t)of[node->open[line] - 1] * node->product[line];
    }
    memset(eval->slopes, 0, sizeof eval->slopes);
    int32_t least = INT32_MAX, most = INT32_MIN;
    uint32_t cells = node->empty;
#pragma GCC unroll 8
    for (int i = 0; i < empties; i++, cells &= cells - 1) {
        int cell = __builtin_ctz(cells);
        int32_t slope = (slopes[geometry->row_of[cell]] + slopes[geometry->col_of[cell]]) * sign;
        total += slope;
        slope = eval->slopes[i] = (slope & -MTB_MAX_CELLS) | cell;
        least = slope < least ? slope : least;
        most = slope > most ? slope : most;
    }
    /* A move gains by how far its slope and its number each lie from their means. */
    int last = empties - 1;
    int64_t high = ((int64_t)most * empties - total) * (node->numbers[last] * MEAN_SCALE - of[1]);
    int64_t low = ((int64_t)least * empties - total) * (node->numbers[0] * MEAN_SCALE - of[1]);
    unsigned up = move_of(slope_cell(most), last), down = move_of(slope_cell(least), 0);
    eval->greedy = down ^ ((up ^ down) & -(unsigned)(high > low)); /* a branch would miss often */
    int64_t gain = (high > low ? high : low) * (KEPT_GAIN / empties) / (256 * MEAN_SCALE);
    eval->value = (int32_t)((mean * sign + gain) / MEAN_SCALE);
}

/* The counts of empty cells that take most of the time have loops of a constant length. */
void eval_init(struct eval *eval, const struct geometry *geometry, const struct node *node,
               const struct means *means)
{
    if (geometry->lines > USUAL_LINES)
        eval_with(eval, geometry, node, means, MAX_LINES, node->empties);
    else if (node->empties == 6)
        eval_with(eval, geometry, node, means, USUAL_LINES, 6);
    else if (node->empties == 7)
        eval_with(eval, geometry, node, means, USUAL_LINES, 7);
    else if (node->empties == 8)
        eval_with(eval, geometry, node, means, USUAL_LINES, 8);
    else
        eval_with(eval, geometry, node, means, USUAL_LINES, node->empties);
}

/* ---- Its moves ---- */

typedef float floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(16), aligned(4), may_alias));

enum {
    LANES = sizeof(floats) / sizeof(float),
    HALVES = RATING_LANES / LANES
};
#define EACH_HALF _Pragma("GCC unroll 2") for (int half = 0; half < HALVES; half++)

/* What a rating makes of a line's mean product, by its empty cells: for the opponent's lines, and
 * the mover's. These were tuned for the smallest proofs on 4x4, not for the truest values. */
static const float WEIGHT[2][MTB_MAX_SIDE + 1] = {
    {0.93F, 0.97F, 1.06F, 1.03F, 1.05F, 1.05F, 1.05F, 1.05F, 1.05F},
    {1.03F, 0.93F, 1.14F, 1.28F, 1.42F, 1.42F, 1.42F, 1.42F, 1.42F},
};

/* Rates RATING_LANES picks in every empty cell. Each lane takes one number away. */
ALWAYS_INLINE void rate_picks(const struct geometry *geometry, const struct node *node,
                              const float *sums, int first, int lines, int longest,
                              struct move_list *list)
{
    /* rest[m] is the mean product of m of the other numbers, and with[m] that of a line that gets
     * the lane's number and m others. */
    floats rest[MTB_MAX_SIDE + 1][HALVES], with[MTB_MAX_SIDE + 1][HALVES], gains[MAX_LINES][HALVES],
        base[HALVES];
    EACH_HALF {
        floats number, sum = (floats){0} + 1;
        for (int i = 0; i < LANES; i++)
            number[i] = (float)node->numbers[first + half * LANES + i];
        float share = 1;
        rest[0][half] = sum;
#pragma GCC unroll 8
        for (int m = 1; m <= longest; m++) {
            with[m - 1][half] = rest[m - 1][half] * number;
            sum = sums[m] - sum * number;
            share *= (float)m * inverse(node->empties - m);
            rest[m][half] = sum * share;
        }
        base[half] = (floats){0} + 0.01F; /* off zero, where the move would make a slow subnormal */
    }
    int32_t sign = node_sign(node);
#pragma GCC unroll 10
    for (int line = 0; line < lines; line++) {
        int32_t product = node->product[line] * sign;
        const float *weight = WEIGHT[product > 0];
        int open = node->open[line], fewer = open - (open > 0);
        EACH_HALF {
            floats untouched = rest[open][half] * ((float)product * weight[open]);
            base[half] += untouched;
            gains[line][half] = with[fewer][half] * ((float)product * weight[fewer]) - untouched;
        }
    }
    for (uint32_t left = node->empty; left; left &= left - 1) {
        int cell = __builtin_ctz(left);
        EACH_HALF {
            int pick = first + half * LANES;
            ints bits = (ints){1, 2, 4, 8} << pick,
                 moves = (ints){0, 1, 2, 3} + pick + cell * MTB_MAX_CELLS;
            ints listed = (bits & list->set.picks[cell]) == bits;
            floats mean = base[half] + gains[geometry->row_of[cell]][half] +
                          gains[geometry->col_of[cell]][half];
            *(ints *)&list->ratings[list->start[cell] + pick] =
                ((((ints)mean & ~MOVE_BITS) | moves) & listed) |
                ((ints)((floats){0} + UNLISTED) & ~listed);
        }
    }
}

void rate_moves(const struct geometry *geometry, const struct node *node, const struct means *means,
                struct move_list *list)
{
    int row = node->empties > RATING_LANES ? 2 * RATING_LANES : RATING_LANES;
    typedef uint8_t bytes __attribute__((vector_size(MTB_MAX_CELLS)));
    bytes start = (bytes)node->places * (uint8_t)row;
    memcpy(list->start, &start, sizeof start);
    list->count = row * node->empties;
    for (int first = 0; first < row; first += RATING_LANES) {
        if (geometry->longest_line <= SHORT_LINE)
            rate_picks(geometry, node, means->sums, first, USUAL_LINES, SHORT_LINE, list);
        else
            rate_picks(geometry, node, means->sums, first, MAX_LINES, MTB_MAX_SIDE, list);
    }
}
