/* Answers from generated tables, against brute force and against each other. */
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

/* Every position, not only the canonical ones. Returns how many there were. */
static int compare_all(mtb_prober *prober, mtb_position position, int cell)
{
    if (cell == board_cells(position.board)) {
        expect_brute_force(prober, &position);
        return 1;
    }
    int count = 0;
    for (int number = 0; number <= board_cells(position.board); number++) {
        position.cells[cell] = (uint8_t)number;
        if (mtb_ply(&position) >= 0)
            count += compare_all(prober, position, cell + 1);
    }
    return count;
}

START_TEST(every_position_of_small_boards_matches_brute_force)
{
    static const char *const BOARDS[] = {"1x4", "2x2", "2x3", "3x2"};
    ck_assert_int_eq(compare_all(generated_tables(), position_of(BOARDS[_i]), 0),
                     _i < 2 ? 209 : 13327);
}

static const mtb_board SAMPLED[] = {{3, 3}, {2, 4}, {2, 5}, {5, 2}, {1, 8}};

START_TEST(a_sample_of_larger_boards_matches_brute_force)
{
    mtb_prober *prober = generated_tables();
    uint64_t seed = 4;
    for (int i = 0; i < sample_size(150); i++) {
        mtb_position position =
            random_position_from(&seed, SAMPLED[_i], board_cells(SAMPLED[_i]) - 6);
        expect_brute_force(prober, &position);
    }
}

static const mtb_answer *find_move(const mtb_answer *moves, size_t count, mtb_move move)
{
    for (size_t i = 0; i < count; i++)
        if (memcmp(&moves[i].move, &move, sizeof move) == 0)
            return &moves[i];
    ck_abort_msg("a move is missing");
    return NULL;
}

START_TEST(swaps_keep_the_margin_and_map_the_moves)
{
    mtb_prober *prober = generated_tables();
    mtb_board board = SAMPLED[_i];
    uint64_t seed = 5;
    for (int i = 0; i < 100; i++) {
        uint8_t rows[MTB_MAX_CELLS], cols[MTB_MAX_CELLS];
        mtb_position position = random_position_from(&seed, board, 0), swapped = {.board = board};
        random_order(&seed, board.rows, rows);
        random_order(&seed, board.cols, cols);
        for (int cell = 0; cell < board_cells(board); cell++)
            swapped.cells[rows[cell / board.cols] * board.cols + cols[cell % board.cols]] =
                position.cells[cell];
        mtb_answer answer, moves[MTB_MAX_MOVES], swapped_moves[MTB_MAX_MOVES];
        size_t count, swapped_count;
        ASSERT_OK(mtb_moves(prober, &position, 0, &answer, moves, &count));
        ASSERT_OK(mtb_moves(prober, &swapped, 0, &answer, swapped_moves, &swapped_count));
        ck_assert_int_eq(margin_of(prober, &position), answer.margin);
        ck_assert_uint_eq(count, swapped_count);
        for (const mtb_answer *move = moves; move < moves + count; move++) {
            mtb_move image = {rows[move->move.row - 1] + 1, cols[move->move.col - 1] + 1,
                              move->move.number};
            const mtb_answer *twin = find_move(swapped_moves, count, image);
            EXPECT(twin->margin == move->margin && twin->first_score == move->first_score);
        }
    }
}

START_TEST(the_line_ends_on_the_reported_scores)
{
    mtb_prober *prober = generated_tables();
    uint64_t seed = 6;
    for (int i = 0; i < 200; i++) {
        unsigned flags = i % 2 ? MTB_MARGIN_ONLY : 0;
        mtb_position position = random_position_from(&seed, SAMPLED[_i], 0);
        mtb_answer answer;
        mtb_move line[MTB_MAX_CELLS];
        size_t count;
        ASSERT_OK(mtb_line(prober, &position, flags, &answer, line, &count));
        for (size_t k = 0; k < count; k++) {
            mtb_answer step;
            EXPECT(mtb_best(prober, &position, flags, &step) == MTB_OK);
            EXPECT(memcmp(&step.move, &line[k], sizeof step.move) == 0);
            EXPECT(mtb_play(&position, line[k], NULL) == MTB_OK);
        }
        int32_t first, second;
        EXPECT(mtb_ply(&position) == board_cells(position.board));
        board_scores(&position, &first, &second);
        EXPECT(first - second == answer.margin);
        EXPECT(answer.first_score == (flags ? MTB_NO_SCORE : first));
        EXPECT(answer.second_score == (flags ? MTB_NO_SCORE : second));
    }
}

START_TEST(moves_come_best_first_with_the_answer_of_each_successor)
{
    mtb_prober *prober = generated_tables();
    uint64_t seed = 7;
    for (int i = 0; i < 60; i++) {
        mtb_position position = random_position(&seed, SAMPLED[_i], i % 8);
        mtb_answer answer, moves[MTB_MAX_MOVES], best = best_of(prober, &position);
        size_t count, empties = (size_t)(board_cells(position.board) - i % 8);
        ASSERT_OK(mtb_moves(prober, &position, 0, &answer, moves, &count));
        ck_assert_uint_eq(count, empties * empties);
        ck_assert_mem_eq(&moves[0].move, &best.move, sizeof best.move);
        for (size_t k = 0; k < count; k++) {
            mtb_position next = position;
            EXPECT(mtb_play(&next, moves[k].move, NULL) == MTB_OK);
            mtb_answer after = best_of(prober, &next);
            EXPECT(after.margin == moves[k].margin && after.second_score == moves[k].second_score);
            EXPECT(k == 0 || !mover_prefers(i % 8, moves[k].margin, moves[k - 1].margin));
        }
    }
}

static int sign_of(int64_t number)
{
    return (number > 0) - (number < 0);
}

/* The handicaps include those at which the winner changes, and the widest. */
START_TEST(winners_are_the_signs_of_brute_force_margins_less_the_handicap)
{
    static const mtb_board BOARDS[] = {{3, 3}, {4, 4}, {3, 5}, {8, 2}, {2, 5}};
    mtb_prober *prober = _i == 0 ? generated_tables() : search_alone();
    mtb_board board = BOARDS[_i];
    uint64_t seed = 22;
    for (int i = 0; i < sample_size(40); i++) {
        mtb_position position = random_position_from(&seed, board, board_cells(board) - 6);
        mtb_answer answer, rated[MTB_MAX_MOVES], moves[MTB_MAX_MOVES];
        size_t count;
        struct brute_result end = brute_matrix(board.rows, board.cols, position.cells);
        int32_t margin = (int32_t)(end.first - end.second);
        int32_t handicaps[] = {0,          margin - 1, margin,   margin + 1,
                               margin / 2, -INT32_MAX, INT32_MAX};
        ASSERT_OK(mtb_moves(prober, &position, MTB_MARGIN_ONLY, &answer, rated, &count));
        for (int h = 0; h < COUNT(handicaps); h++) {
            size_t legal = count;
            EXPECT(mtb_winner(prober, &position, handicaps[h], &answer) == MTB_OK);
            EXPECT(answer.margin == sign_of((int64_t)margin - handicaps[h]));
            EXPECT(mtb_move_winners(prober, &position, handicaps[h], &answer, moves, &count) ==
                   MTB_OK);
            EXPECT(count == legal && answer.margin == sign_of((int64_t)margin - handicaps[h]));
            for (size_t k = 0; k < count; k++)
                EXPECT(moves[k].margin ==
                       sign_of((int64_t)find_move(rated, count, moves[k].move)->margin -
                               handicaps[h]));
        }
    }
}

static bool keep_points(void *points, const mtb_result *result)
{
    *(int32_t *)points = result->handicap;
    return result->status == MTB_OK;
}

START_TEST(an_even_handicap_is_the_margin_of_the_empty_board)
{
    static const char *const EMPTY[] = {"4x4", "2x3", "3x3", "3x4", "2x3"};
    static const int32_t MARGINS[] = {-1034, 19, 40, 2338, 19};
    mtb_prober *prober = tables_in("tables");
    mtb_answer got, wanted, moves[MTB_MAX_MOVES];
    uint64_t seed = 24;
    size_t count;
    mtb_prober_set_search(prober, true);
    for (int i = 0; i < 20 * COUNT(EMPTY); i++) {
        mtb_position position = random_position(&seed, position_of(EMPTY[i % 5]).board, i % 4);
        EXPECT(mtb_winner(prober, &position, MTB_EVEN, &got) == MTB_OK);
        EXPECT(mtb_move_winners(prober, &position, MTB_EVEN, &wanted, moves, &count) == MTB_OK);
        EXPECT(got.margin == wanted.margin &&
               got.margin == sign_of(margin_of(prober, &position) - MARGINS[i % 5]));
    }
    mtb_ply_stats stats;
    int32_t points;
    mtb_position thin = position_of("2x2");
    ASSERT_OK(mtb_ask(prober, MTB_ASK_WINNER, MTB_EVEN, &thin, 1, keep_points, &points));
    ck_assert_int_eq(points, -3);
    ASSERT_OK(mtb_ask(prober, MTB_ASK_MARGIN, MTB_EVEN, &thin, 1, keep_points, &points));
    ck_assert_int_eq(points, 0);
    mtb_position start = position_of("900/000/000");
    ASSERT_OK(mtb_handicap_points(prober, &start, MTB_EVEN, &points));
    ck_assert_int_eq(points, -1);
    ASSERT_OK(mtb_handicap_points(prober, &start, 7, &points));
    ck_assert_int_eq(points, 7);
    ASSERT_OK(mtb_stats(prober, (mtb_board){4, 4}, 1, MTB_EVEN, &stats));
    ck_assert(stats.first_wins == 0 && stats.draws == 2);

    mtb_position late = position_of("1,2,3,4/5,6,7,8/9,10,11,12/0,0,0,0");
    prober = search_alone();
    mtb_prober_set_time_limit(prober, 1e-9);
    ck_assert_int_eq(mtb_winner(prober, &late, MTB_EVEN, &got), MTB_TIME_LIMIT);
    ck_assert_int_eq(mtb_prober_progress(prober)->upper, MTB_NO_BOUND);
}

/* Two moves of 2x3 reach 15 pairs of cells with 30 pairs of numbers. */
START_TEST(random_play_reaches_each_board_about_equally_often)
{
    enum {
        BOARDS = 15 * 30,
        EACH = 100
    };
    static mtb_position drawn[BOARDS * EACH];
    static int counts[7 * 7 * 7 * 7 * 7 * 7];
    ASSERT_OK(
        mtb_sample(search_alone(), (mtb_board){2, 3}, 2, (uint64_t)_i, 0, 0, drawn, COUNT(drawn)));
    for (int i = 0; i < COUNT(drawn); i++) {
        int digits = 0;
        EXPECT(mtb_ply(&drawn[i]) == 2);
        for (int cell = 0; cell < 6; cell++)
            digits = digits * 7 + drawn[i].cells[cell];
        counts[digits]++;
    }
    int reached = 0;
    double chi_squared = 0; /* whose mean is 449, with a standard deviation of 30 */
    for (int i = 0; i < COUNT(counts); i++) {
        reached += counts[i] > 0;
        chi_squared += counts[i] ? (double)(counts[i] - EACH) * (counts[i] - EACH) / EACH : 0;
    }
    ck_assert(reached == BOARDS && chi_squared > 340 && chi_squared < 560);
}

START_TEST(a_sample_draws_each_position_about_equally_often)
{
    enum {
        POSITIONS = 108,
        EACH = 400
    };
    static mtb_position drawn[POSITIONS * EACH];
    int counts[POSITIONS] = {0};
    ASSERT_OK(mtb_sample(search_alone(), (mtb_board){3, 3}, 2, (uint64_t)_i, 0, MTB_CANONICAL,
                         drawn, COUNT(drawn)));
    for (int i = 0; i < COUNT(drawn); i++) {
        mtb_position canonical, again;
        uint64_t index;
        EXPECT(mtb_canonical(&drawn[i], &canonical, &index, NULL) == MTB_OK);
        EXPECT(mtb_position_at(canonical.board, 2, index, &again, NULL) == MTB_OK);
        EXPECT(memcmp(again.cells, drawn[i].cells, 9) == 0);
        counts[index]++;
    }
    double chi_squared = 0; /* whose mean is 107, with a standard deviation under 15 */
    for (int i = 0; i < POSITIONS; i++)
        chi_squared += (double)(counts[i] - EACH) * (counts[i] - EACH) / EACH;
    ck_assert(chi_squared > 60 && chi_squared < 160);
    ck_assert_int_eq(mtb_position_at((mtb_board){3, 3}, 2, POSITIONS, drawn, NULL), MTB_BAD_INPUT);
    ck_assert_int_eq(mtb_position_at((mtb_board){3, 3}, 10, 0, drawn, NULL), MTB_BAD_INPUT);
}

void add_answer_tests(TCase *tests)
{
    tcase_add_test(tests, an_even_handicap_is_the_margin_of_the_empty_board);
    tcase_add_loop_test(tests, winners_are_the_signs_of_brute_force_margins_less_the_handicap, 0,
                        5);
    tcase_add_loop_test(tests, random_play_reaches_each_board_about_equally_often, 0, 3);
    tcase_add_loop_test(tests, a_sample_draws_each_position_about_equally_often, 0, 2);
    tcase_add_loop_test(tests, every_position_of_small_boards_matches_brute_force, 0, 4);
    tcase_add_loop_test(tests, a_sample_of_larger_boards_matches_brute_force, 0, COUNT(SAMPLED));
    tcase_add_loop_test(tests, swaps_keep_the_margin_and_map_the_moves, 0, COUNT(SAMPLED));
    tcase_add_loop_test(tests, the_line_ends_on_the_reported_scores, 0, COUNT(SAMPLED));
    tcase_add_loop_test(tests, moves_come_best_first_with_the_answer_of_each_successor, 0,
                        COUNT(SAMPLED));
}
