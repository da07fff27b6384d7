#include "query/search/tactics.h"

#include "query/search/scoring.h"

#ifdef TACTICS_AVX2
#define TACTICS_NAME tactics_avx2
#else
#define TACTICS_NAME tactics_portable
#endif

static const int32_t IOTA[MTB_MAX_CELLS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const float INVERSE[MTB_MAX_CELLS + 1] = {
    0,       1,        1.F / 2,  1.F / 3,  1.F / 4,  1.F / 5,  1.F / 6,  1.F / 7, 1.F / 8,
    1.F / 9, 1.F / 10, 1.F / 11, 1.F / 12, 1.F / 13, 1.F / 14, 1.F / 15, 1.F / 16};

/* Each line's product so far, negative where it counts against the mover. */
static inline void signed_products(const struct geometry *geometry, const struct node *node,
                                   float *products)
{
    int32_t sign = node_sign(node);
    for (int line = 0; line < geometry->lines; line++)
        products[line] =
            (float)(node->product[line] * (line < geometry->board.rows ? sign : -sign));
}

/* sums[m] is the sum of the products of every m unused numbers. */
static inline void symmetric_sums(const struct geometry *geometry, const struct node *node,
                                  float *sums)
{
    if (geometry->longest_line > 4) {
        for (int m = 0; m <= MTB_MAX_SIDE; m++)
            sums[m] = m == 0 ? 1 : 0;
        for (int i = 0; i < node->empties; i++)
            for (int m = MTB_MAX_SIDE; m > 0; m--)
                sums[m] += sums[m - 1] * (float)node->unused[i];
        return;
    }
    /* Four sums stay in registers, and whole numbers add sooner than floats. */
    int32_t ones = 0, twos = 0, threes = 0, fours = 0;
    for (int i = 0; i < node->empties; i++) {
        fours += threes * node->unused[i];
        threes += twos * node->unused[i];
        twos += ones * node->unused[i];
        ones += node->unused[i];
    }
    const float found[] = {1, (float)ones, (float)twos, (float)threes, (float)fours};
    memcpy(sums, found, sizeof found);
}

static void rate_moves(const struct geometry *geometry, const struct node *node,
                       const struct move_set *set, struct move_list *moves)
{
    float sums[MTB_MAX_SIDE + 1], products[MAX_LINES], *key = moves->keys;
    symmetric_sums(geometry, node, sums);
    signed_products(geometry, node, products);
    for (int first = 0; first < node->empties; first += LANES) {
        /* Each lane takes one number away. means[m] is the mean product of m of the others. */
        floats number, means[MTB_MAX_SIDE + 1], sum = (floats){0} + 1, base = {0};
        for (int i = 0; i < LANES; i++)
            number[i] = (float)node->unused[first + i];
        means[0] = sum;
        float share = 1;
        for (int m = 1; m <= geometry->longest_line; m++) {
            sum = sums[m] - sum * number;
            share *= (float)m * INVERSE[m < node->empties ? node->empties - m : 0];
            means[m] = sum * share;
        }
        floats gains[MAX_LINES];
        for (int line = 0; line < geometry->lines; line++) {
            int open = node->open[line];
            base += means[open] * products[line];
            gains[line] = (means[open - (open > 0)] * number - means[open]) * products[line];
        }
        ints ranks = *(const ints *)(IOTA + first), bits = ((ints){0} + 1) << ranks;
        for (uint32_t left = node->empty; left; left &= left - 1, key += LANES) {
            int cell = __builtin_ctz(left);
            ints is_move = (bits & set->ranks[cell]) == bits;
            /* Off zero, where the move bits would make a slow subnormal number. */
            floats mean =
                base + gains[geometry->row_of[cell]] + gains[geometry->col_of[cell]] + 0.01F;
            ints keys = ((ints)mean & ~0xFF) | (ranks + cell * MTB_MAX_CELLS);
            *(floats *)key = select_floats(is_move, (floats)keys, (floats){0} + NO_MOVE);
        }
    }
    moves->count = (int)(key - moves->keys);
}

static float take_best(struct move_list *moves)
{
    floats tops = (floats){0} + NO_MOVE, *keys = (floats *)moves->keys;
    int vectors = moves->count / LANES;
    for (int i = 0; i < vectors; i++)
        tops = select_floats(keys[i] > tops, keys[i], tops);
    float best = tops[0];
    for (int i = 1; i < LANES; i++)
        best = tops[i] > best ? tops[i] : best;
    for (int i = 0; i < vectors; i++)
        keys[i] = select_floats(keys[i] == best, (floats){0} + NO_MOVE, keys[i]);
    return best;
}

enum strike {
    SOME_LEFT,
    NONE_LEFT,
    HOPELESS /* so many fills reach the goal that this pairing is not worth finishing */
};

static enum strike strike_with(const struct geometry *geometry, const struct node *node,
                               const uint8_t *slot_of, const struct pairing *pairing, int32_t goal,
                               struct move_set *set)
{
    size_t slots = node->empties, vectors = pairing->moves / 4;
    words wins[MAX_PAIRING_EMPTIES * MAX_PAIRING_EMPTIES / 4]; /* by move: nonzero if it can win */
    bool any = false;
    for (size_t batch = 0; batch < pairing->batches; batch++) {
        const uint8_t *ranks = pairing->ranks + batch * slots * BATCH;
        uint64_t won = fills_won(geometry, node, slot_of, ranks, goal);
        if (!won)
            continue;
        if (batch == 0 && __builtin_popcountll(won) > BATCH / 8)
            return HOPELESS;
        if (!any)
            memset(wins, 0, vectors * sizeof *wins);
        any = true;
        const words *follows = (const words *)(pairing->follows + batch * pairing->moves);
        for (size_t i = 0; i < vectors; i++)
            wins[i] |= follows[i] & won;
    }
    if (!any)
        return NONE_LEFT;
    __extension__ unsigned __int128 live = 0;
    for (size_t i = vectors; i-- > 0;)
        live = live << 4 | nonzero_words(&wins[i]);
    unsigned left = 0;
    for (uint32_t cells = node->empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells);
        set->ranks[cell] &= (uint16_t)(live >> (slot_of[cell] * slots));
        left |= set->ranks[cell];
    }
    return left ? SOME_LEFT : NONE_LEFT;
}

/* Returns the mean value of a random fill, and how much one more in each line would add to it. */
static inline float mean_and_pulls(const struct geometry *geometry, const struct node *node,
                                   float *pulls)
{
    float sums[MTB_MAX_SIDE + 1], means[MTB_MAX_SIDE + 1], share = 1, mean = 0;
    symmetric_sums(geometry, node, sums);
    signed_products(geometry, node, pulls);
    means[0] = 1;
    for (int m = 1; m <= geometry->longest_line; m++) {
        share *= (float)m * INVERSE[m <= node->empties ? node->empties - m + 1 : 0];
        means[m] = sums[m] * share;
    }
    for (int line = 0; line < geometry->lines; line++) {
        int open = node->open[line];
        mean += means[open] * pulls[line];
        pulls[line] *= means[open - (open > 0)];
    }
    return mean;
}

/* Numbers the empty cells in ascending order of their pull. */
static inline number_list sort_cells(const struct geometry *geometry, const struct node *node,
                                     const float *line_pulls)
{
    int32_t pulls[MTB_MAX_CELLS], places[MTB_MAX_CELLS] = {0};
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++) {
        float pull = line_pulls[geometry->row_of[cell]] + line_pulls[geometry->col_of[cell]];
        pulls[cell] = ((int32_t)pull & -MTB_MAX_CELLS) | cell; /* no two are equal */
    }
    for (uint32_t cells = node->empty; cells; cells &= cells - 1) {
        int32_t pull = pulls[__builtin_ctz(cells)];
        for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
            places[cell] += pull < pulls[cell];
    }
    number_list sorted;
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
        sorted[cell] = (uint8_t)places[cell];
    return sorted;
}

/* Any pairing of the cells is a proof where it holds. It holds most often when the two cells of a
 * pair pull the value about equally, since a large number in one then cancels a small number in
 * the other. So pair neighbours in that order, and then try a few orders close to it. */
static bool strike_moves(const struct geometry *geometry, const struct node *node,
                         const struct pairing *pairing, int32_t goal, struct move_set *set)
{
    static const int TRIES[MAX_PAIRING_EMPTIES + 1] = {
        [6] = 2, [7] = 2, [8] = 4, [9] = 1, [10] = 4};
    float pulls[MAX_LINES];
    if (mean_and_pulls(geometry, node, pulls) >= (float)goal)
        return true;
    number_list sorted = sort_cells(geometry, node, pulls), order = sorted;
    for (uint8_t tries = 1;; tries++) {
        uint8_t slot_of[MTB_MAX_CELLS], swap = (uint8_t)(2 * tries);
        memcpy(slot_of, &order, sizeof slot_of);
        enum strike result = strike_with(geometry, node, slot_of, pairing, goal, set);
        if (result == NONE_LEFT)
            return false;
        if (tries == TRIES[node->empties] || (result == HOPELESS && tries == 1))
            return true;
        if (node->empties % 2) /* leave the other end unpaired */
            order = (uint8_t)(node->empties - 1) - sorted;
        else /* swap two neighbours between their pairs; a true comparison is -1 */
            order = sorted + (number_list)(sorted == swap) -
                    (number_list)(sorted == (uint8_t)(swap - 1));
    }
}

static bool endgame_reaches(const struct geometry *geometry, const struct node *node,
                            const struct endgame *endgame, int32_t goal)
{
    uint8_t slot_of[MTB_MAX_CELLS], slot = 0;
    for (uint32_t cells = node->empty; cells; cells &= cells - 1)
        slot_of[__builtin_ctz(cells)] = slot++;
    uint64_t even = fills_won(geometry, node, slot_of, endgame->ranks[0][0], goal);
    uint64_t odd = fills_won(geometry, node, slot_of, endgame->ranks[1][0], goal);
    if (!even || !odd)
        return false;
    bool reaches = false;
#pragma GCC unroll 25
    for (int move = 0; move < ENDGAME_EMPTIES * ENDGAME_EMPTIES; move++) {
        const uint64_t *leaves = endgame->leaves[move];
        reaches |= !(endgame->mover_wins[move % 2][extract_bits(even, leaves[0])] |
                     endgame->mover_wins[1 - move % 2][extract_bits(odd, leaves[1])]);
    }
    return reaches;
}

const struct tactics TACTICS_NAME = {rate_moves, take_best, strike_moves, endgame_reaches};
