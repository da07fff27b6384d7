/* The search, against the retrograde tables and against brute force. */
#include <stdlib.h>

#include "generator/forward/bounds.h"
#include "query/probe/prober.h"
#include "query/search/pv.h"
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

#define WIDTHS ((int)vectors_available() + 1)

/* The runs of a loop test take turns through the instruction sets, as far as the processor goes. */
static mtb_prober *search_for_run(int run)
{
    mtb_prober *prober = search_alone();
    prober->search.vectors = run % WIDTHS;
    return prober;
}

static void expect_same_best(mtb_prober *tables, mtb_prober *search, const mtb_position *position)
{
    char text[MTB_POSITION_TEXT];
    mtb_answer want = best_of(tables, position), got = best_of(search, position);
    if (got.margin != want.margin || got.first_score != want.first_score ||
        memcmp(&got.move, &want.move, sizeof got.move) != 0)
        ck_abort_msg("search and tables differ on %s", mtb_format_position(position, text));
    EXPECT(want.source == MTB_FROM_TABLE && got.source == MTB_FROM_SEARCH);
}

static void compare_samples(mtb_prober *tables, mtb_prober *search, mtb_board board, int samples)
{
    uint64_t seed = 10;
    for (int ply = board_cells(board); ply >= 0; ply--) {
        for (int i = 0; i < samples && (uint64_t)i < mtb_position_count(board, ply); i++) {
            mtb_position position = random_position(&seed, board, ply);
            expect_same_best(tables, search, &position);
        }
    }
}

static bool compare_position(void *context, const mtb_position *position, int32_t margin)
{
    mtb_prober **probers = context;
    expect_same_best(probers[0], probers[1], position);
    return margin == margin_of(probers[1], position);
}

START_TEST(search_equals_the_tables_on_all_of_2x4)
{
    mtb_prober *walker = generated_tables(), *probers[] = {generated_tables(), search_for_run(_i)};
    for (int ply = 0; ply <= 8; ply++)
        ASSERT_OK(mtb_walk(walker, (mtb_board){2, 4}, ply, compare_position, probers));
}

START_TEST(search_equals_the_tables_on_samples_of_every_ply)
{
    static const mtb_board BOARDS[] = {{3, 3}, {2, 5}, {5, 2}, {1, 8}};
    compare_samples(generated_tables(), search_for_run(_i), BOARDS[_i / WIDTHS], sample_size(40));
}

/* Deep enough for every length of pairing list. */
START_TEST(search_equals_the_shipped_plies_of_3x4_and_4x3)
{
    mtb_prober *tables = tables_in("tables"), *search = search_alone();
    mtb_board board = _i ? (mtb_board){4, 3} : (mtb_board){3, 4};
    uint64_t seed = 11;
    for (int ply = 5; ply >= 0; ply--) {
        for (int i = 0; i <= sample_size(ply * ply * 4); i++) {
            mtb_position position = random_position(&seed, board, ply);
            EXPECT(margin_of(tables, &position) == margin_of(search, &position));
        }
    }
}

START_TEST(search_equals_brute_force_late_on_the_largest_boards)
{
    static const mtb_board BOARDS[] = {{4, 4}, {2, 7}, {7, 2}, {2, 8}, {8, 2}, {3, 5}, {5, 3}};
    mtb_board board = BOARDS[_i / WIDTHS];
    mtb_prober *search = search_for_run(_i);
    uint64_t seed = 12 + (uint64_t)_i;
    for (int i = 0; i < sample_size(32); i++) {
        mtb_position position = random_position_from(&seed, board, board_cells(board) - 6);
        expect_brute_force(search, &position);
    }
}

/* With little memory, the long game is solved again and again, further down. */
START_TEST(the_long_game_agrees_with_the_tables_in_any_memory)
{
    static const size_t MEMORY[] = {MTB_DEFAULT_MEMORY, 40000, 1};
    mtb_prober *tables = generated_tables(), *search = search_for_run(_i);
    uint64_t seed = 19;
    mtb_prober_set_memory(search, MEMORY[_i]);
    for (int i = 0; i < sample_size(_i ? 200 : 3000); i++) {
        mtb_position position = random_position(
            &seed, i % 2 ? (mtb_board){2, 6} : (mtb_board){6, 2}, 7 - i / 2 % (_i ? 4 : 8));
        EXPECT(margin_of(tables, &position) == margin_of(search, &position));
        EXPECT(search->search.long_game.bytes + search->search.tt.bucket_count * 64 <=
               MEMORY[_i] + 64);
    }
}

/* Pairing may strike out only moves that miss, and the long game's bounds must hold. */
START_TEST(each_shortcut_agrees_with_brute_force)
{
    static const mtb_board BOARDS[] = {{4, 4}, {3, 5}, {5, 3}, {2, 8}};
    mtb_board board = BOARDS[_i / WIDTHS];
    struct search *search = &search_for_run(_i)->search;
    const struct node *node = &search->root;
    uint64_t seed = 20 + (uint64_t)_i;
    int struck = 0;
    for (int i = 0; i < sample_size(6); i++) {
        mtb_position position = random_position(&seed, board, board_cells(board) - 6);
        struct eval eval;
        int32_t values[MTB_MAX_MOVES], best = INT32_MIN;
        uint8_t moves[MTB_MAX_MOVES];
        search_begin(search, &(struct question){&position});
        size_t count = moves_in_order(node, node->empty, moves);
        for (size_t k = 0; k < count; k++) {
            struct node child;
            node_play(&search->geometry, node, moves[k], &child);
            struct brute_result end = brute_matrix(position.board.rows, position.board.cols,
                                                   (const uint8_t *)&child.cells);
            values[k] = (int32_t)(end.first - end.second) * node_sign(node);
            best = values[k] > best ? values[k] : best;
            EXPECT(endgame_verdict(&search->shortcuts, &search->geometry, &child, -values[k]) ==
                   REACHES);
            EXPECT(endgame_verdict(&search->shortcuts, &search->geometry, &child, 1 - values[k]) ==
                   MISSES);
        }
        eval_init(&eval, &search->geometry, node, means_of(&search->means, node));
        for (size_t goal = 0; goal < count; goal++) {
            struct move_set set = node_moves(node, node->empty);
            enum verdict verdict = prune_by_pairing(&search->shortcuts, &search->geometry, node,
                                                    &eval, values[goal], &set);
            EXPECT(verdict == UNDECIDED);
            for (size_t k = 0; k < count; k++) {
                bool kept = set.picks[move_cell(moves[k])] >> move_pick(moves[k]) & 1;
                EXPECT(kept || values[k] < values[goal]);
                struck += !kept;
            }
        }
        if (search_prepare_long_game(search, node)) {
            struct bounds bounds = long_game_bounds(&search->long_game, &search->geometry, node);
            EXPECT(bounds.lower <= best && best <= bounds.upper);
        }
    }
    ck_assert_int_gt(struck, 0);
}

START_TEST(the_table_of_bounds_refuses_a_contradiction_at_every_ply)
{
    static struct bounds_table proved;
    mtb_error error;
    ck_assert(bounds_table_init(&proved, (mtb_board){3, 3}, 6));
    for (int ply = 0; ply <= 6; ply++) {
        ASSERT_OK(bounds_record(&proved, ply, 0, (struct bounds){5, 9}, &error));
        ASSERT_OK(bounds_record(&proved, ply, 0, (struct bounds){-3, 5}, &error));
        ck_assert_int_eq(bounds_record(&proved, ply, 0, (struct bounds){6, 7}, &error),
                         MTB_CORRUPT);
        ck_assert_int_eq(bounds_find(&proved, ply, 0).lower, 5);
    }
    bounds_table_free(&proved);
}

START_TEST(the_highest_scores_do_not_overflow)
{
    static const char *const EXTREMES[] = {
        "16,15,14,13,12,11,0,0/1,2,3,4,0,0,0,0",  "16,15,14,13,12,11,10,9/1,2,0,0,0,0,0,0",
        "16,1/15,2/14,3/13,4/12,0/11,0/0,0/0,0",  "14,13,12,11,10,0,0/1,2,3,0,0,0,0",
        "16,15,14,13/12,11,10,0/8,7,0,0/4,0,0,0", "16,12,8,4/15,11,7,0/14,10,0,0/13,0,0,0",
        "16,15,14,13/12,11,10,9/8,7,6,0/0,0,0,0",
    };
    for (int i = 0; i < COUNT(EXTREMES); i++) {
        mtb_position position = position_of(EXTREMES[i]);
        expect_brute_force(search_for_run(_i), &position);
    }
}

/* Narrower vectors, a transposition table too small to hold anything and a shuffle must all
 * agree. */
START_TEST(no_setting_changes_a_4x4_answer)
{
    mtb_prober *usual = search_alone(), *other = search_for_run(VECTORS_128);
    uint64_t seed = 13;
    mtb_prober_set_memory(other, 300);
    other->search.ordering.shuffle = 7;
    for (int i = 0; i < 24; i++) {
        mtb_position position = random_position(&seed, (mtb_board){4, 4}, 6 + i % 4);
        ck_assert_int_eq(margin_of(usual, &position), margin_of(other, &position));
    }
    ck_assert_uint_le(other->search.tt.bucket_count * 64, 300);
}

START_TEST(the_transposition_table_compares_whole_keys)
{
    struct tt tt = {.limit = 1}; /* one bucket, so every key collides */
    uint64_t key = tt_key((mtb_board){4, 4}, 9, 12345);
    tt_store(&tt, key, (struct bounds){1, 2});
    ck_assert_int_eq(tt_probe(&tt, key).upper, 2);
    for (int bit = 0; bit < 64; bit++)
        ck_assert_int_eq(tt_probe(&tt, key ^ UINT64_C(1) << bit).upper, INT32_MAX);
    tt_clear(&tt);
}

/* A prober with this one table, whose bytes the caller frees. */
static mtb_prober *with_one_table(const char *path, uint8_t **file, size_t *size)
{
    mtb_tables *tables;
    *file = read_file(path, size);
    ASSERT_OK(mtb_tables_new(&tables));
    ASSERT_OK(mtb_tables_add_memory(tables, path, *file, *size, NULL));
    return prober_for(tables);
}

START_TEST(search_stops_at_a_deeper_table)
{
    size_t size;
    uint8_t *file;
    mtb_prober *prober = with_one_table("tables/3x3/ply-03.mtb", &file, &size);
    mtb_position empty = position_of("3x3");
    mtb_answer answer;
    file[size - 1] ^= 1;
    ck_assert_int_eq(mtb_margin(prober, &empty, &answer), MTB_CORRUPT);
    file[size - 1] ^= 1;
    ck_assert_int_eq(margin_of(prober, &empty), 40);
    ck_assert_int_eq(best_of(prober, &empty).first_score, 406);
    free(file);
}

START_TEST(a_table_of_a_late_ply_does_not_slow_the_search)
{
    size_t size;
    uint8_t *file;
    mtb_prober *with = with_one_table("tables/3x3/ply-09.mtb", &file, &size),
               *without = search_alone();
    mtb_position empty = position_of("3x3");
    ck_assert_int_eq(margin_of(with, &empty), margin_of(without, &empty));
    ck_assert_uint_lt(mtb_prober_progress(with)->nodes, 3 * mtb_prober_progress(without)->nodes);
    free(file);
}

static bool cancel_at_once(void *calls, const mtb_progress *progress)
{
    ++*(int *)calls;
    return progress->nodes == 0;
}

START_TEST(a_stopped_search_gives_true_bounds_and_spoils_nothing)
{
    mtb_prober *prober = search_alone();
    mtb_position empty = position_of("3x4");
    mtb_answer answer;
    int calls = 0, stops = 0;
    report_always(prober, cancel_at_once, &calls);
    ck_assert_int_eq(mtb_margin(prober, &empty, &answer), MTB_CANCELLED);
    ck_assert_int_eq(calls, 1);
    mtb_prober_set_progress(prober, NULL, NULL);
    for (mtb_status status = MTB_TIME_LIMIT; status != MTB_OK; stops++) {
        ck_assert_int_eq(status, MTB_TIME_LIMIT);
        ck_assert_int_le(mtb_prober_progress(prober)->lower, 2338);
        ck_assert_int_ge(mtb_prober_progress(prober)->upper, 2338);
        mtb_prober_set_time_limit(prober, stops < 8 ? 1e-9 : 0);
        status = mtb_margin(prober, &empty, &answer);
    }
    ck_assert_int_gt(stops, 1);
    ck_assert_int_eq(answer.margin, 2338);
}

static bool cancel_once_both_ends_have_moved(void *context, const mtb_progress *progress)
{
    const mtb_progress *start = context;
    return progress->lower == start->lower || progress->upper == start->upper;
}

START_TEST(a_long_search_starts_with_bounds_from_both_ends)
{
    mtb_prober *prober = search_alone();
    mtb_position position = position_of(_i ? "9000/0500/0000/0000" : "9000/0500/0070/0000");
    mtb_answer answer;
    int32_t margin = margin_of(tables_in("tables"), &position);
    search_begin(&prober->search, &(struct question){&position});
    mtb_progress start = prober->search.progress;
    report_always(prober, cancel_once_both_ends_have_moved, &start);
    ck_assert_int_eq(mtb_margin(prober, &position, &answer), MTB_CANCELLED);
    const mtb_progress *proved = mtb_prober_progress(prober);
    ck_assert(proved->lower <= margin && margin <= proved->upper);
}

static bool refuse_to_go_on(void *calls)
{
    ++*(int *)calls;
    return false;
}

/* Each would otherwise write all of its memory first. */
START_TEST(the_long_game_and_the_transposition_table_ask_before_they_fill_much_memory)
{
    struct search *search = &search_alone()->search;
    mtb_position position = position_of("12000/00000/00000");
    int calls = 0;
    struct poll poll = {refuse_to_go_on, &calls};
    search_begin(search, &(struct question){&position});
    ck_assert(long_game_solve(&search->long_game, &search->geometry, &search->root, poll));
    ck_assert(calls == 1 &&
              !long_game_covers(&search->long_game, &search->geometry, &search->root));

    struct tt tt = {.limit = 1 << 30, .poll = poll};
    uint64_t key = 1;
    while (calls == 1)
        tt_store(&tt, key++ << 8, (struct bounds){1, 2});
    ck_assert_uint_le(tt.bucket_count * 64, POLL_BYTES);
    ck_assert_int_eq(tt_probe(&tt, (key - 1) << 8).upper, 2);
    tt_clear(&tt);
}

/* Each position is one ply past the last that is shipped. */
START_TEST(bounds_from_the_last_table_change_no_answer)
{
    mtb_prober *with = tables_in("tables"), *without = search_alone();
    uint64_t seed = 23;
    mtb_prober_set_search(with, true);
    for (int i = 0; i < sample_size(16); i++) {
        mtb_position position = i % 2 ? random_position(&seed, (mtb_board){5, 3}, 5)
                                      : random_position(&seed, (mtb_board){4, 4}, 6);
        mtb_answer answer;
        ASSERT_OK(mtb_margin(with, &position, &answer));
        EXPECT(answer.source != MTB_FROM_TABLE);
        EXPECT(answer.margin == margin_of(without, &position));
    }
}

void add_search_tests(TCase *tests)
{
    tcase_add_test(tests, bounds_from_the_last_table_change_no_answer);
    tcase_add_test(tests,
                   the_long_game_and_the_transposition_table_ask_before_they_fill_much_memory);
    tcase_add_loop_test(tests, search_equals_the_tables_on_all_of_2x4, 0, WIDTHS);
    tcase_add_loop_test(tests, search_equals_the_tables_on_samples_of_every_ply, 0, 4 * WIDTHS);
    tcase_add_loop_test(tests, search_equals_the_shipped_plies_of_3x4_and_4x3, 0, sample_size(2));
    tcase_add_loop_test(tests, search_equals_brute_force_late_on_the_largest_boards, 0, 7 * WIDTHS);
    tcase_add_loop_test(tests, the_highest_scores_do_not_overflow, 0, WIDTHS);
    tcase_add_loop_test(tests, the_long_game_agrees_with_the_tables_in_any_memory, 0, 3);
    tcase_add_loop_test(tests, each_shortcut_agrees_with_brute_force, 0, 4 * WIDTHS);
    tcase_add_test(tests, the_table_of_bounds_refuses_a_contradiction_at_every_ply);
    tcase_add_test(tests, no_setting_changes_a_4x4_answer);
    tcase_add_test(tests, the_transposition_table_compares_whole_keys);
    tcase_add_test(tests, search_stops_at_a_deeper_table);
    tcase_add_test(tests, a_table_of_a_late_ply_does_not_slow_the_search);
    tcase_add_test(tests, a_stopped_search_gives_true_bounds_and_spoils_nothing);
    tcase_add_loop_test(tests, a_long_search_starts_with_bounds_from_both_ends, 0, sample_size(2));
}

START_TEST(search_equals_the_tables_on_samples_of_twelve_cells)
{
    static const mtb_board BOARDS[] = {{2, 6}, {3, 4}, {4, 3}};
    mtb_prober *tables = generated_tables();
    uint64_t seed = 14;
    compare_samples(tables, search_alone(), BOARDS[_i], 100);
    for (int i = 0; i < 200; i++) {
        mtb_position position = random_position_from(&seed, BOARDS[_i], 6);
        expect_brute_force(tables, &position);
    }
}

START_TEST(search_equals_brute_force_with_seven_cells_empty)
{
    uint64_t seed = 15;
    mtb_prober *search = search_alone();
    for (int i = 0; i < 12; i++) {
        mtb_position position =
            random_position(&seed, i % 3 ? (mtb_board){4, 4} : (mtb_board){2, 8}, 9);
        expect_brute_force(search, &position);
    }
}

void add_slow_tests(TCase *tests)
{
    tcase_add_loop_test(tests, search_equals_the_tables_on_samples_of_twelve_cells, 0, 3);
    tcase_add_test(tests, search_equals_brute_force_with_seven_cells_empty);
}
