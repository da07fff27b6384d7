/* The method of the thread that docs/results.md cites: memoised minimax on 3x3, with rows and
 * columns sorted into a canonical form, and a hash table. */
#include <string.h>

#include "tests/bench/bench.h"

enum {
    ENTRIES = 1 << 20 /* under half full at the end */
};

struct solver {
    uint64_t entries[ENTRIES]; /* the key, then 16 bits of margin */
    int positions;
};

/* Lines have no number in common, so their largest numbers order them. Empty lines are all
 * alike. */
static void sort_lines(const uint8_t *cells, int line_step, int step, int order[3])
{
    int tops[3] = {0};
    for (int line = 0; line < 3; line++)
        for (int i = 0; i < 3; i++)
            tops[line] = cells[line * line_step + i * step] > tops[line]
                             ? cells[line * line_step + i * step]
                             : tops[line];
    order[(tops[0] > tops[1]) + (tops[0] > tops[2])] = 0;
    order[(tops[1] >= tops[0]) + (tops[1] > tops[2])] = 1;
    order[(tops[2] >= tops[0]) + (tops[2] >= tops[1])] = 2;
}

static uint64_t canonical_key(const uint8_t *cells)
{
    int rows[3] = {0}, cols[3] = {0};
    uint64_t key = 1;
    sort_lines(cells, 3, 1, rows);
    sort_lines(cells, 1, 3, cols);
    for (int row = 0; row < 3; row++)
        for (int col = 0; col < 3; col++)
            key = key << 4 | cells[rows[row] * 3 + cols[col]];
    return key;
}

static uint64_t *slot_of(struct solver *solver, uint64_t key)
{
    uint64_t at = scramble(key) % ENTRIES;
    while (solver->entries[at] && solver->entries[at] >> 16 != key)
        at = (at + 1) % ENTRIES;
    return &solver->entries[at];
}

static int minimax(struct solver *solver, uint8_t *cells, unsigned used, int ply)
{
    uint64_t key = canonical_key(cells), known = *slot_of(solver, key);
    if (known)
        return (int16_t)known;
    int best = ply == 9 ? 0 : ply % 2 ? INT16_MAX : INT16_MIN;
    for (int i = 0; ply == 9 && i < 3; i++)
        best += cells[3 * i] * cells[3 * i + 1] * cells[3 * i + 2] -
                cells[i] * cells[i + 3] * cells[i + 6];
    for (int cell = 0; cell < 9; cell++) {
        for (int number = 1; number <= 9 && !cells[cell]; number++) {
            if (used >> number & 1)
                continue;
            cells[cell] = (uint8_t)number;
            int margin = minimax(solver, cells, used | 1U << number, ply + 1);
            cells[cell] = 0;
            best = mover_prefers(ply, margin, best) ? margin : best;
        }
    }
    *slot_of(solver, key) = key << 16 | (uint16_t)best;
    solver->positions++;
    return best;
}

void measure_baseline(char **arguments)
{
    static struct solver solver;
    double seconds = 0;
    (void)arguments;
    for (int run = 0; run < 5; run++) {
        double started = clock_seconds();
        memset(&solver, 0, sizeof solver);
        REQUIRE(minimax(&solver, (uint8_t[9]){0}, 0, 0) == 40 && solver.positions == 488242);
        keep_least(&seconds, started);
    }
    printf("{\"seconds\":%g,\"rate\":%g}\n", seconds, solver.positions / seconds);
}
