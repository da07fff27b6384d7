/* Each instruction set's scorer, against the scores of the full boards themselves. */
#include "query/search/scorer.h"
#include "tests/unit/suites.h"

/* Every kind of board, lying both ways. */
static const mtb_board BOARDS[] = {{1, 8}, {8, 1}, {2, 5}, {5, 2}, {3, 3}, {3, 4},
                                   {4, 3}, {4, 4}, {2, 8}, {7, 2}, {3, 5}, {5, 3}};

/* The largest numbers share lines, so the scores are as high as they can be. */
static const char *const EXTREMES[] = {
    "16,15,14,13/12,11,10,0/8,7,0,0/4,0,0,0", "16,12,8,4/15,11,7,0/14,10,0,0/13,0,0,0",
    "16,15,14,13/12,11,10,9/0,0,0,0/0,0,0,0", "16,12,0,0/15,11,0,0/14,10,0,0/13,9,8,0",
    "16,15,14,13,12,11,10,9/1,0,0,0,0,0,0,0", "16,0/15,0/14,0/13,0/12,0/11,0/10,0/9,0",
};

struct trial {
    struct geometry geometry;
    struct node node;
    struct pairing pairing;
    uint8_t cells[MAX_PAIRING_EMPTIES];
};

static int32_t value_of_fill(const struct trial *trial, size_t fill)
{
    mtb_position full = node_position(&trial->geometry, &trial->node);
    for (int slot = 0; slot < trial->node.empties; slot++) {
        int pick = trial->pairing.fills[fill / BATCH].rows[slot][fill % BATCH];
        full.cells[trial->cells[slot]] = (uint8_t)trial->node.numbers[pick];
    }
    int32_t first, second;
    board_scores(&full, &first, &second);
    return (first - second) * node_sign(&trial->node);
}

/* For each first move, the most that any fill after it gives the mover. */
static void find_best_fills(const struct trial *trial, int moves, int32_t *best)
{
    for (int move = 0; move < moves; move++)
        best[move] = INT32_MIN;
    for (size_t fill = 0; fill < trial->pairing.batches * BATCH; fill++) {
        int32_t value = value_of_fill(trial, fill);
        for (int move = 0; move < moves; move++) {
            const struct follows *follows = &trial->pairing.follows[move / BATCH][fill / BATCH];
            if (follows->fills[fill % BATCH / 8][move % BATCH] >> fill % 8 & 1 &&
                value > best[move])
                best[move] = value;
        }
    }
}

static void expect_survivors(const struct trial *trial, const int32_t *best, int32_t goal)
{
    slot_moves want = 0;
    for (int move = 0; move < trial->node.empties * trial->node.empties; move++)
        want |= (slot_moves)(best[move] >= goal) << move;
    struct goal_test test = {&trial->geometry, &trial->node, goal};
    for (enum vectors vectors = PLAIN_VECTORS; vectors <= vectors_available(); vectors++) {
        const struct scorer *scorer = scorer_for(&trial->geometry, vectors);
        EXPECT(scorer->surviving_moves(&test, &trial->pairing, trial->cells, BATCH) == want);
    }
}

static void try_goals(const mtb_position *position, enum reply reply)
{
    static const int32_t LANE_ENDS[] = {0, INT16_MAX, UINT16_MAX, 2 * UINT16_MAX, 1 << 30};
    struct trial trial;
    geometry_init(&trial.geometry, position->board);
    node_init(&trial.geometry, position, &trial.node);
    int slots = trial.node.empties, slot = slots;
    for (uint32_t left = trial.node.empty; left; left &= left - 1)
        trial.cells[--slot] = (uint8_t)__builtin_ctz(left);
    ck_assert(pairing_init(&trial.pairing, slots, reply));
    int32_t best[MAX_PAIRING_EMPTIES * MAX_PAIRING_EMPTIES] = {0};
    find_best_fills(&trial, slots * slots, best);
    for (int offset = -1; offset <= 2; offset++) {
        for (int move = 0; move < slots * slots; move += slots + 1)
            expect_survivors(&trial, best, best[move] + offset);
        for (int i = 0; i < COUNT(LANE_ENDS); i++) {
            expect_survivors(&trial, best, LANE_ENDS[i] + offset);
            expect_survivors(&trial, best, -LANE_ENDS[i] + offset);
        }
    }
    pairing_free(&trial.pairing);
}

START_TEST(every_set_keeps_just_the_moves_that_a_winning_fill_can_follow)
{
    uint64_t seed = 30 + (uint64_t)_i;
    int cells = board_cells(BOARDS[_i]), longest = sample_size(2) > 1 ? MAX_PAIRING_EMPTIES : 8;
    for (int empties = ENDGAME_EMPTIES + 1; empties <= longest && empties <= cells; empties++) {
        mtb_position position = random_position(&seed, BOARDS[_i], cells - empties);
        try_goals(&position, (enum reply)((empties + _i) % REPLIES));
    }
}

START_TEST(no_lane_overflows_with_the_highest_scores)
{
    mtb_position position = position_of(EXTREMES[_i]);
    try_goals(&position, MIRROR);
}

void add_scorer_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_set_keeps_just_the_moves_that_a_winning_fill_can_follow, 0,
                        COUNT(BOARDS));
    tcase_add_loop_test(tests, no_lane_overflows_with_the_highest_scores, 0, COUNT(EXTREMES));
}
