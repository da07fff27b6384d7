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
    [6] = BATCH, [7] = 10, [8] = 16, [9] = 1, [10] = 4};

void shortcuts_clear(struct shortcuts *shortcuts)
{
    aligned_free(shortcuts->endgame);
    for (int empties = 0; empties <= MAX_PAIRING_EMPTIES; empties++)
        for (int reply = 0; reply < REPLIES; reply++)
            pairing_free(&shortcuts->pairings[empties][reply]);
    *shortcuts = (struct shortcuts){0};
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
    uint8_t sorted[MAX_PAIRING_EMPTIES] = {0}, cells[MAX_PAIRING_EMPTIES];
    struct goal_test test = {geometry, node, goal};
    sort_cells(eval, slots, sorted);
    for (const struct attempt *attempt = ATTEMPTS[slots]; attempt->places; attempt++) {
        for (int slot = 0; slot < slots; slot++)
            cells[slot] = sorted[attempt->places[slot] - '0'];
        struct pairing *pairing = &shortcuts->pairings[slots][attempt->reply];
        if (!pairing->batches && !pairing_init(pairing, slots, attempt->reply))
            return NO_MEMORY;
        slot_moves live =
            shortcuts->scorer->surviving_moves(&test, pairing, cells, HOPELESS[slots]);
        unsigned left = 0;
        if (!live)
            return MISSES;
        for (int slot = 0; slot < slots; slot++, live >>= slots) {
            int cell = cells[slot];
            set->picks[cell] &= (uint16_t)live;
            left |= set->picks[cell];
        }
        if (!left)
            return MISSES;
    }
    return UNDECIDED;
}

enum verdict endgame_verdict(struct shortcuts *shortcuts, const struct geometry *geometry,
                             const struct node *node, int32_t goal)
{
    const struct scorer *scorer = shortcuts->scorer;
    if (!shortcuts->endgame) {
        shortcuts->endgame = aligned_new(sizeof *shortcuts->endgame);
        if (!shortcuts->endgame)
            return NO_MEMORY;
        endgame_init(shortcuts->endgame);
    }
    struct goal_test test = {geometry, node, goal};
    return scorer->wins_endgame(&test, shortcuts->endgame) ? REACHES : MISSES;
}
