#include "query/search/shortcuts.h"

#include "base/aligned.h"

/* Any pairing is a proof where it holds, so these are only the likeliest. Each lists the cells that
 * take slots 0, 1, 2, ..., by their places in ascending order of slope.
 *
 * If two cells slope about equally, a large number in one cancels a small number in the other. If
 * they slope in opposite ways, numbers that are about equal cancel. */
static const struct attempt {
    enum reply reply;
    const char *places;
} ATTEMPTS[MAX_PAIRING_EMPTIES + 1][8] = {
    [6] = {{NEIGHBOUR, "051423"},
           {MIRROR, "012345"},
           {MIRROR, "021345"},
           {MIRROR, "012435"},
           {NEIGHBOUR, "041523"},
           {NEIGHBOUR, "051324"}},
    [7] = {{NEIGHBOUR, "0615243"}, {MIRROR, "0124563"}},
    [8] = {{NEIGHBOUR, "07162534"},
           {MIRROR, "01234567"},
           {MIRROR, "02134567"},
           {MIRROR, "01243567"},
           {MIRROR, "01234657"},
           {NEIGHBOUR, "06172534"},
           {NEIGHBOUR, "07152634"}},
    [9] = {{MIRROR, "012345678"}},
    [10] = {{NEIGHBOUR, "0918273645"},
            {MIRROR, "0123456789"},
            {MIRROR, "0213456789"},
            {MIRROR, "0124356789"},
            {MIRROR, "0123465789"}},
};

/* If the mover wins more than this of a pairing's first batch, the rest is not worth scoring. */
static const int HOPELESS[MAX_PAIRING_EMPTIES + 1] = {
    [6] = 20, [7] = 8, [8] = 12, [9] = 1, [10] = 4};

void shortcuts_use(struct shortcuts *shortcuts, const struct scorer *scorer)
{
    if (shortcuts->scorer && shortcuts->scorer->lane_bytes != scorer->lane_bytes)
        shortcuts_clear(shortcuts);
    shortcuts->scorer = scorer;
}

void shortcuts_clear(struct shortcuts *shortcuts)
{
    aligned_free(shortcuts->endgame);
    for (int empties = 0; empties <= MAX_PAIRING_EMPTIES; empties++)
        for (int reply = 0; reply < REPLIES; reply++)
            pairing_free(&shortcuts->pairings[empties][reply]);
    *shortcuts = (struct shortcuts){0};
}

/* The moves that can still reach the goal against a pairing: all of them, if it is not worth
 * finishing. */
static slot_moves surviving_moves(const struct scorer *scorer, const struct goal_test *test,
                                  const struct pairing *pairing)
{
    int slots = test->node->empties;
    slot_moves live = 0;
    for (size_t batch = 0; batch < pairing->batches; batch++) {
        uint64_t won = scorer->fills_won(test, pairing->shuffles +
                                                   batch * batch_bytes(slots, scorer->lane_bytes));
        if (batch == 0 && won && __builtin_popcountll(won) > HOPELESS[slots])
            return ~(slot_moves)0;
        for (; won; won &= won - 1)
            live |= pairing->follows[batch * BATCH + (size_t)__builtin_ctzll(won)];
    }
    return live;
}

/* Lists the empty cells in ascending order of their slope. A cell's place is the number of cells
 * that slope less. Counting those takes no branch, and a fixed length lets it run in vectors. */
static void sort_cells(const struct eval *eval, int count, uint8_t *cells)
{
    enum {
        PADDED = (MAX_PAIRING_EMPTIES + 3) / 4 * 4
    };
    int32_t slopes[PADDED], places[PADDED] = {0};
    memcpy(slopes, eval->slopes, sizeof slopes);
    for (int i = 0; i < count; i++) {
#pragma GCC unroll 12
        for (int other = 0; other < PADDED; other++)
            places[other] += slopes[other] > eval->slopes[i];
    }
    for (int i = 0; i < count; i++)
        cells[places[i]] = (uint8_t)slope_cell(eval->slopes[i]);
}

enum verdict prune_by_pairing(struct shortcuts *shortcuts, const struct geometry *geometry,
                              const struct node *node, const struct eval *eval, int32_t goal,
                              struct move_set *set)
{
    int slots = node->empties;
    uint8_t sorted[MAX_PAIRING_EMPTIES] = {0};
    struct goal_test test = {geometry, node, goal, {0}};
    sort_cells(eval, slots, sorted);
    for (const struct attempt *attempt = ATTEMPTS[slots]; attempt->places; attempt++) {
        for (int slot = 0; slot < slots; slot++)
            test.slot_of[sorted[attempt->places[slot] - '0']] = (uint8_t)slot;
        struct pairing *pairing = &shortcuts->pairings[slots][attempt->reply];
        if (!pairing->batches &&
            !pairing_init(pairing, slots, attempt->reply, shortcuts->scorer->lane_bytes))
            return NO_MEMORY;
        slot_moves live = surviving_moves(shortcuts->scorer, &test, pairing);
        unsigned left = 0;
        for (int slot = 0; slot < slots && live; slot++) {
            int cell = sorted[attempt->places[slot] - '0'];
            set->picks[cell] &= (uint16_t)(live >> slot * slots);
            left |= set->picks[cell];
        }
        if (!left)
            return MISSES;
    }
    return UNDECIDED;
}

/* In a set of endgame moves each slot has a run of bits, one for each pick. This exchanges the
 * last two runs, by flipping in both the bits in which they differ. */
static uint32_t with_last_slots_exchanged(uint32_t moves)
{
    enum {
        N = ENDGAME_EMPTIES,
        LAST_BUT_ONE = ((1 << N) - 1) << (N - 2) * N
    };
    uint32_t differ = (moves ^ moves >> N) & LAST_BUT_ONE;
    return moves ^ differ ^ differ << N;
}

/* A move reaches the goal if it is safe both in the even fills and in the odd ones. Only the even
 * fills are listed, so the odd ones are scored by exchanging the cells of the last two slots. */
enum verdict endgame_verdict(struct shortcuts *shortcuts, const struct geometry *geometry,
                             const struct node *node, int32_t goal)
{
    enum {
        N = ENDGAME_EMPTIES
    };
    const struct scorer *scorer = shortcuts->scorer;
    if (!shortcuts->endgame) {
        shortcuts->endgame = aligned_new(sizeof *shortcuts->endgame);
        if (!shortcuts->endgame)
            return NO_MEMORY;
        endgame_init(shortcuts->endgame, scorer->lane_bytes);
    }
    const struct endgame *endgame = shortcuts->endgame;
    struct goal_test test = {geometry, node, goal, {0}};
    int cells[N];
    uint32_t left = node->empty;
#pragma GCC unroll 5
    for (int slot = 0; slot < N; slot++, left &= left - 1) {
        cells[slot] = __builtin_ctz(left);
        test.slot_of[cells[slot]] = (uint8_t)slot;
    }
    uint32_t even = scorer->safe_moves(endgame, scorer->fills_won(&test, endgame->shuffles));
    if (!even)
        return MISSES;
    test.slot_of[cells[N - 2]] = N - 1;
    test.slot_of[cells[N - 1]] = N - 2;
    uint32_t odd = scorer->safe_moves(endgame, scorer->fills_won(&test, endgame->shuffles));
    return even & with_last_slots_exchanged(odd) ? REACHES : MISSES;
}
