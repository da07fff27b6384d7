/* A textbook search, with no tuning: null-window alpha-beta with a transposition table on
 * the canonical form, moves ordered by the mean margin of a random fill, bounds from the largest
 * and smallest products, and the closed form at three empty cells. */
#include <string.h>

#include "format/index.h"
#include "tests/bench/bench.h"

enum {
    ENTRIES = 1 << 22,
    MOST = 600000000
};

struct entry {
    uint64_t key;
    int lower, upper;
};

struct state {
    mtb_position position;
    int products[MAX_LINES], open[MAX_LINES]; /* rows, then columns */
    int unused[16], empty[16], empties;
};

static struct entry entries[ENTRIES];
static struct ply_index indexes[17];
static uint64_t generation;
static int rows, cols, longest;

static struct state play(const struct state *state, int which_cell, int which_number)
{
    struct state next = *state;
    int cell = state->empty[which_cell], number = state->unused[which_number];
    next.position.cells[cell] = (uint8_t)number;
    next.products[cell / cols] *= number;
    next.products[rows + cell % cols] *= number;
    next.open[cell / cols]--;
    next.open[rows + cell % cols]--;
    next.empties--;
    next.empty[which_cell] = next.empty[next.empties];
    for (int i = which_number; i < next.empties; i++)
        next.unused[i] = next.unused[i + 1];
    return next;
}

/* 1 if the first player moves, and else -1. */
static int sign_of(const struct state *state)
{
    return first_player_moves(rows * cols - state->empties) ? 1 : -1;
}

/* With three cells empty. */
static int closed_form(const struct state *state)
{
    static const int FILLS[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                    {1, 0, 2}, {0, 2, 1}, {2, 1, 0}};
    int least[2] = {MOST, MOST};
    for (int f = 0; f < 6; f++) {
        int products[MAX_LINES], margin = 0;
        memcpy(products, state->products, sizeof products);
        for (int i = 0; i < 3; i++) {
            products[state->empty[i] / cols] *= state->unused[FILLS[f][i]];
            products[rows + state->empty[i] % cols] *= state->unused[FILLS[f][i]];
        }
        for (int line = 0; line < rows + cols; line++)
            margin += line < rows ? products[line] : -products[line];
        margin *= -sign_of(state);
        least[f / 3] = margin < least[f / 3] ? margin : least[f / 3];
    }
    return -sign_of(state) * (least[0] > least[1] ? least[0] : least[1]);
}

static struct entry product_bounds(const struct state *state)
{
    int low[MTB_MAX_SIDE + 1] = {1}, high[MTB_MAX_SIDE + 1] = {1};
    struct entry bounds = {0};
    for (int m = 1; m <= longest && m <= state->empties; m++) {
        low[m] = low[m - 1] * state->unused[m - 1];
        high[m] = high[m - 1] * state->unused[state->empties - m];
    }
    for (int line = 0; line < rows + cols; line++) {
        int least = state->products[line] * low[state->open[line]],
            most = state->products[line] * high[state->open[line]];
        bounds.lower += line < rows ? least : -most;
        bounds.upper += line < rows ? most : -least;
    }
    return bounds;
}

/* The mean margin after each move, which is cell * empties + number. */
static void rate_moves(const struct state *state, double *ratings)
{
    int n = state->empties;
    for (int number = 0; number < n; number++) {
        double means[MTB_MAX_SIDE + 1] = {1}, ways = 1, base = 0, gains[MAX_LINES] = {0};
        for (int i = 0; i < n; i++)
            for (int m = longest; m > 0 && i != number; m--)
                means[m] += means[m - 1] * state->unused[i];
        for (int m = 1; m <= longest && m < n; m++)
            means[m] /= ways *= (double)(n - m) / m;
        for (int line = 0; line < rows + cols; line++) {
            int open = state->open[line],
                product = line < rows ? state->products[line] : -state->products[line];
            base += product * means[open];
            gains[line] =
                open ? product * (state->unused[number] * means[open - 1] - means[open]) : 0;
        }
        for (int i = 0; i < n; i++)
            ratings[i * n + number] =
                base + gains[state->empty[i] / cols] + gains[rows + state->empty[i] % cols];
    }
}

static int test(const struct state *state, int goal);

static int test_moves(const struct state *state, int goal)
{
    double ratings[256] = {0};
    int n = state->empties, sign = sign_of(state), best = -sign * MOST;
    rate_moves(state, ratings);
    for (int tried = 0; tried < n * n && (best >= goal) != (sign > 0); tried++) {
        int move = 0;
        for (int i = 1; i < n * n; i++)
            move = sign * ratings[i] > sign * ratings[move] ? i : move;
        ratings[move] = -sign * 1e18;
        struct state next = play(state, move / n, move % n);
        int bound = test(&next, goal);
        best = sign * bound > sign * best ? bound : best;
    }
    return best;
}

/* A lower bound of at least `goal`, or an upper bound below it. */
static int test(const struct state *state, int goal)
{
    if (state->empties == 3)
        return closed_form(state);
    struct entry known = product_bounds(state);
    if (known.lower >= goal || known.upper < goal)
        return known.lower >= goal ? known.lower : known.upper;
    struct placement placement;
    REQUIRE(placement_of(&state->position, &placement));
    known.key = generation << 48 | index_of(&indexes[placement.ply], &placement) << 5 |
                (uint64_t)placement.ply;
    struct entry *entry = &entries[scramble(known.key) % ENTRIES];
    if (entry->key == known.key)
        known = *entry;
    if (known.lower >= goal || known.upper < goal)
        return known.lower >= goal ? known.lower : known.upper;
    int bound = test_moves(state, goal);
    *(bound >= goal ? &known.lower : &known.upper) = bound;
    *entry = known;
    return bound;
}

int textbook_margin(const mtb_position *position)
{
    rows = position->board.rows;
    cols = position->board.cols;
    longest = rows > cols ? rows : cols;
    struct state state = {.position.board = position->board, .empties = rows * cols};
    for (int line = 0; line < rows + cols; line++) {
        state.products[line] = 1;
        state.open[line] = line < rows ? cols : rows;
    }
    for (int i = 0; i < rows * cols; i++) {
        state.unused[i] = i + 1;
        state.empty[i] = i;
        index_init(&indexes[i], position->board, i);
    }
    /* From the last cell back, so that those still to come keep their places in the list. */
    for (int cell = rows * cols - 1; cell >= 0; cell--)
        for (int i = 0; i < state.empties && !state.position.cells[cell]; i++)
            if (state.unused[i] == position->cells[cell])
                state = play(&state, cell, i);
    generation++;
    int lower = -MOST, upper = MOST;
    while (lower < upper) {
        int goal = lower + (upper - lower + 1) / 2, bound = test(&state, goal);
        *(bound >= goal ? &lower : &upper) = bound;
    }
    return lower;
}
