/* Figures from outside mtb, read through the real files: the shipped ones, then fresh ones. */
#include "tests/unit/suites.h"

static const mtb_board THREE = {3, 3};

static mtb_prober *shipped_or_fresh(int fresh)
{
    return fresh ? generated_tables() : tables_in("tables");
}

START_TEST(outcomes_of_each_ply)
{
    static const uint64_t PUBLISHED[][4] = {
        {1, 1, 0, 0},
        {9, 5, 0, 4},
        {108, 104, 0, 4},
        {1260, 363, 10, 887},
        {10584, 9350, 70, 1164},
        {52920, 12685, 475, 39760},
        {141120, 107614, 1001, 32505},
        {181440, 63655, 1368, 116417},
        {90720, 45018, 684, 45018},
        {10080, 5002, 76, 5002},
    };
    mtb_prober *prober = shipped_or_fresh(_i);
    for (int ply = 0; ply <= 9; ply++) {
        mtb_ply_stats stats;
        ASSERT_OK(mtb_stats(prober, THREE, ply, 0, &stats));
        ck_assert_uint_eq(stats.positions, PUBLISHED[ply][0]);
        ck_assert_uint_eq(stats.first_wins, PUBLISHED[ply][1]);
        ck_assert_uint_eq(stats.draws, PUBLISHED[ply][2]);
        ck_assert_uint_eq(stats.second_wins, PUBLISHED[ply][3]);
    }
}

START_TEST(final_scores_of_each_first_move)
{
    static const int PUBLISHED[][3] = {{5, 406, 366}, {4, 289, 250}, {6, 370, 333},
                                       {7, 333, 319}, {8, 306, 297}, {9, 342, 343},
                                       {3, 391, 400}, {1, 271, 304}, {2, 271, 304}};
    mtb_position empty = position_of("3x3");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count, seen = 0;
    ASSERT_OK(mtb_moves(shipped_or_fresh(_i), &empty, 0, &answer, moves, &count));
    ck_assert_int_eq(answer.margin, 40);
    ck_assert_uint_eq(count, 81);
    for (size_t i = 0; i < count; i++) {
        if (moves[i].move.row != 3 || moves[i].move.col != 3)
            continue;
        ck_assert_int_eq(moves[i].move.number, PUBLISHED[seen][0]);
        ck_assert_int_eq(moves[i].first_score, PUBLISHED[seen][1]);
        ck_assert_int_eq(moves[i].second_score, PUBLISHED[seen++][2]);
    }
    ck_assert_uint_eq(seen, 9);
}

START_TEST(the_four_losing_openings)
{
    static const char *const OPENINGS[] = {"000000019", "000000029", "000001002", "000001003"};
    static const int MARGINS[] = {-1, -1, -33, -9};
    mtb_prober *prober = shipped_or_fresh(_i);
    for (int i = 0; i < COUNT(OPENINGS); i++) {
        mtb_position position = position_of(OPENINGS[i]);
        ck_assert_int_eq(margin_of(prober, &position), MARGINS[i]);
    }
}

START_TEST(margins_of_other_boards)
{
    static const struct {
        const char *board;
        int margin;
    } KNOWN[] = {{"1x4", 14},  {"2x2", -3},   {"2x3", 19},  {"3x2", -40},
                 {"2x4", 387}, {"2x5", 4373}, {"3x4", 2338}};
    for (int i = 0; i < COUNT(KNOWN); i++) {
        mtb_position empty = position_of(KNOWN[i].board);
        ck_assert_int_eq(margin_of(shipped_or_fresh(i + 1 < COUNT(KNOWN)), &empty),
                         KNOWN[i].margin);
    }
}

START_TEST(counts_of_positions)
{
    static const struct {
        mtb_board board;
        uint64_t positions;
    } KNOWN[] = {{{1, 4}, 16},         {{2, 2}, 53},
                 {{2, 3}, 1122},       {{2, 4}, 30473},
                 {{3, 3}, 488242},     {{2, 5}, 996158},
                 {{2, 6}, 37879085},   {{3, 4}, 370438741},
                 {{2, 7}, 1637509226}, {{4, 4}, 10763338622077}};
    static const uint64_t EARLY[] = {1, 16, 360, 8400, 205660, 4586400, 83523440};
    for (int i = 0; i < COUNT(KNOWN); i++) {
        uint64_t sum = 0;
        for (int ply = -1; ply <= MTB_MAX_CELLS + 1; ply++)
            sum += mtb_position_count(KNOWN[i].board, ply);
        ck_assert_uint_eq(sum, KNOWN[i].positions);
    }
    for (int ply = 0; ply < COUNT(EARLY); ply++)
        ck_assert_uint_eq(mtb_position_count((mtb_board){4, 4}, ply), EARLY[ply]);
}

static bool has_same_margin(void *prober, const mtb_position *position, int32_t margin)
{
    return margin == margin_of(prober, position);
}

START_TEST(version_1_tables_still_open_whole)
{
    static const mtb_board BOARDS[] = {{2, 4}, {1, 8}};
    mtb_prober *old = tables_in("tests/formats/v1"), *search = search_alone();
    for (int i = 0; i < COUNT(BOARDS); i++)
        for (int ply = 0; ply <= 8; ply++)
            ASSERT_OK(mtb_walk(old, BOARDS[i], ply, has_same_margin, search));
    uint32_t values[23];
    ASSERT_OK(mtb_grundy(old, values, 23));
    ck_assert_uint_eq(values[22], 42);
}

/* The bits of the numbers in one line of 3x3. */
static unsigned numbers_in_line(const uint8_t *cell, int step)
{
    return 1U << cell[0] | 1U << cell[step] | 1U << cell[2 * step];
}

static bool is_extreme(unsigned numbers)
{
    return numbers == (1 << 1 | 1 << 2 | 1 << 3) || numbers == (1 << 7 | 1 << 8 | 1 << 9);
}

static bool note_extreme_lines(void *context, const mtb_position *full, int32_t margin)
{
    int32_t *least_lead = context; /* of the rows' player, and of the columns' */
    for (int line = 0; line < 3; line++) {
        if (is_extreme(numbers_in_line(full->cells + 3 * line, 1)) && margin < least_lead[0])
            least_lead[0] = margin;
        if (is_extreme(numbers_in_line(full->cells + line, 3)) && -margin < least_lead[1])
            least_lead[1] = -margin;
    }
    return true;
}

START_TEST(a_line_of_1_2_3_or_of_7_8_9_wins_by_at_least_178)
{
    int32_t least_lead[] = {INT32_MAX, INT32_MAX};
    ASSERT_OK(mtb_walk(tables_in("tables"), THREE, 9, note_extreme_lines, least_lead));
    ck_assert_int_eq(least_lead[0], 178);
    ck_assert_int_eq(least_lead[1], 178);
}

void add_figure_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_of_1_2_3_or_of_7_8_9_wins_by_at_least_178);
    tcase_add_loop_test(tests, outcomes_of_each_ply, 0, 2);
    tcase_add_loop_test(tests, final_scores_of_each_first_move, 0, 2);
    tcase_add_loop_test(tests, the_four_losing_openings, 0, 2);
    tcase_add_test(tests, margins_of_other_boards);
    tcase_add_test(tests, counts_of_positions);
    tcase_add_test(tests, version_1_tables_still_open_whole);
}
