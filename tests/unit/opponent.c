/* The opponent's levels. */
#include <stdlib.h>

#include "tests/support/brute.h"
#include "tests/unit/suites.h"

static int slot_of(const mtb_position *position, mtb_move move)
{
    return ((move.row - 1) * position->board.cols + move.col - 1) * MTB_MAX_CELLS + move.number - 1;
}

static const struct {
    const char *position;
    mtb_level level;
    int32_t slack;
} CASES[] = {
    {"3x3", MTB_GOOD, 20},
    {"500/000/000", MTB_GOOD, 20},
    {"500/090/000", MTB_CARELESS, 100},
    {"357/640/000", MTB_GOOD, 20},
    /* In these two, one move loses just the slack, and another loses one point more. */
    {"192/500/030", MTB_GOOD, 20},
    {"410/020/530", MTB_CARELESS, 100},
    {"500/000/001", MTB_RANDOM, INT32_MAX},
    {"120/000", MTB_GOOD, 7},
    {"8,9,7,0/5,0,0,0/1,0,2,0/3,0,4,12", MTB_CARELESS, 3011},
    {"8,9,7,6/5,0,0,0/1,0,2,0/3,0,4,12", MTB_GOOD, 602},
};

/* Each allowed move is expected 200 times, so a count is off by 70 about once in a million. */
START_TEST(each_move_within_the_slack_is_about_equally_likely_and_no_other_is_played)
{
    mtb_prober *prober = _i < 3 ? tables_in("tables") : search_alone();
    mtb_position position = position_of(CASES[_i].position);
    mtb_answer best, moves[MTB_MAX_MOVES];
    size_t count;
    int allowed[MTB_MAX_MOVES] = {0}, played[MTB_MAX_MOVES] = {0}, choices = 0;
    ASSERT_OK(mtb_moves(prober, &position, MTB_MARGIN_ONLY, &best, moves, &count));
    for (size_t i = 0; i < count; i++)
        if (abs(moves[i].margin - best.margin) <= CASES[_i].slack)
            allowed[slot_of(&position, mtb_first_twin(&position, moves[i].move))] = 1;
    for (int slot = 0; slot < MTB_MAX_MOVES; slot++)
        choices += allowed[slot];
    for (int seed = 0; seed < 200 * choices; seed++) {
        mtb_move move;
        EXPECT(mtb_choose_move(prober, &position, CASES[_i].level, (uint64_t)seed, &move) ==
               MTB_OK);
        played[slot_of(&position, move)]++;
    }
    for (int slot = 0; slot < MTB_MAX_MOVES; slot++)
        ck_assert_msg(allowed[slot] ? abs(played[slot] - 200) < 70 : played[slot] == 0,
                      "move %d of %d was played %d times", slot, choices, played[slot]);
}

START_TEST(perfect_play_is_the_best_move_and_a_full_board_has_none)
{
    mtb_prober *prober = search_alone();
    uint64_t seed = 44;
    mtb_move move;
    for (int i = 0; i < 50; i++) {
        mtb_position position = random_position_from(&seed, (mtb_board){2, 4}, 3);
        struct brute_result best = brute_matrix(2, 4, position.cells);
        ASSERT_OK(mtb_choose_move(prober, &position, MTB_PERFECT, seed, &move));
        EXPECT(move.row == best.row && move.col == best.col && move.number == best.number);
    }
    mtb_position full = position_of("12/34"), illegal = {{2, 2}, {1, 1}};
    for (mtb_level level = MTB_PERFECT; level <= MTB_RANDOM; level++) {
        ASSERT_OK(mtb_choose_move(prober, &full, level, 0, &move));
        ck_assert_int_eq(move.number, 0);
        ck_assert_int_eq(mtb_choose_move(prober, &illegal, level, 0, &move), MTB_BAD_INPUT);
    }
    ck_assert_int_eq(mtb_choose_move(prober, &full, (mtb_level)4, 0, &move), MTB_BAD_INPUT);
}

void add_opponent_tests(TCase *tests)
{
    tcase_add_loop_test(tests,
                        each_move_within_the_slack_is_about_equally_likely_and_no_other_is_played,
                        0, COUNT(CASES));
    tcase_add_test(tests, perfect_play_is_the_best_move_and_a_full_board_has_none);
}
