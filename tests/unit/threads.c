/* The library on several threads. ThreadSanitizer runs these too. */
#include <pthread.h>

#include "query/probe/prober.h"
#include "tests/unit/suites.h"

struct worker {
    pthread_t thread;
    mtb_tables *tables;
    uint64_t digest;
};

/* Every worker asks the same questions, of tables, the search and the stone table. */
static void *ask_questions(void *context)
{
    struct worker *worker = context;
    mtb_prober *prober;
    mtb_stones_answer stones;
    uint64_t seed = 18;
    EXPECT(mtb_prober_new(worker->tables, &prober) == MTB_OK);
    EXPECT(mtb_stones(prober, (uint64_t[]){1, 0, 5}, 3, &stones) == MTB_OK);
    worker->digest = stones.winning_moves;
    for (int i = 0; i < 60; i++) {
        mtb_position position =
            random_position_from(&seed, (mtb_board){3, i % 4 ? 3 : 4}, i % 4 ? 0 : 5);
        worker->digest =
            scramble(worker->digest + (uint64_t)best_of(prober, &position).second_score);
    }
    mtb_prober_free(prober);
    return NULL;
}

START_TEST(threads_share_tables_that_are_opened_as_they_go)
{
    struct worker alone = {.tables = tables_in("tables")->tables}, workers[6];
    ask_questions(&alone);
    for (int round = 0; round < 10; round++) {
        mtb_tables *tables = tables_in("tables")->tables;
        for (struct worker *worker = workers; worker < workers + COUNT(workers); worker++) {
            worker->tables = tables;
            ck_assert_int_eq(pthread_create(&worker->thread, NULL, ask_questions, worker), 0);
        }
        for (struct worker *worker = workers; worker < workers + COUNT(workers); worker++) {
            ck_assert_int_eq(pthread_join(worker->thread, NULL), 0);
            ck_assert_uint_eq(worker->digest, alone.digest);
        }
    }
}

static const unsigned THREADS[] = {1, 2, 5, 0};

static mtb_prober *threaded(unsigned threads)
{
    mtb_prober *prober = tables_in("tables");
    mtb_prober_set_search(prober, true);
    mtb_prober_set_time_limit(prober, 0);
    mtb_prober_set_threads(prober, threads);
    return prober;
}

static bool same_answer(const mtb_answer *a, const mtb_answer *b)
{
    return a->margin == b->margin && a->first_score == b->first_score &&
           a->second_score == b->second_score && a->source == b->source &&
           memcmp(&a->move, &b->move, sizeof a->move) == 0;
}

enum {
    HANDICAP = 25
};

static mtb_status ask_alone(mtb_prober *prober, mtb_question question, const mtb_position *position,
                            mtb_answer *answer, mtb_answer *moves, size_t *count)
{
    unsigned flags = question == MTB_ASK_BEST || question == MTB_ASK_MOVES ? 0 : MTB_MARGIN_ONLY;
    *count = 0;
    if (question == MTB_ASK_MARGIN)
        return mtb_margin(prober, position, answer);
    if (question == MTB_ASK_WINNER)
        return mtb_winner(prober, position, HANDICAP, answer);
    if (question == MTB_ASK_MOVE_WINNERS)
        return mtb_move_winners(prober, position, HANDICAP, answer, moves, count);
    if (question == MTB_ASK_BEST || question == MTB_ASK_BEST_MARGIN)
        return mtb_best(prober, position, flags, answer);
    return mtb_moves(prober, position, flags, answer, moves, count);
}

struct examiner {
    mtb_prober *alone;
    mtb_question question;
    pthread_t caller;
    size_t taken;
};

static bool examine_result(void *context, const mtb_result *result)
{
    struct examiner *examiner = context;
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    EXPECT(pthread_equal(pthread_self(), examiner->caller) && result->index == examiner->taken++);
    mtb_status status =
        ask_alone(examiner->alone, examiner->question, result->position, &answer, moves, &count);
    EXPECT(result->status == status && result->move_count == count);
    EXPECT(status == MTB_OK ? same_answer(&result->answer, &answer) && !*result->message
                            : strcmp(result->message, mtb_prober_error(examiner->alone)) == 0);
    for (size_t i = 0; i < count; i++)
        EXPECT(same_answer(&result->moves[i], &moves[i]));
    return true;
}

static bool examine_progress(void *context, const mtb_progress *progress)
{
    const struct examiner *examiner = context;
    EXPECT(pthread_equal(pthread_self(), examiner->caller) && progress->done <= progress->total);
    return true;
}

/* Lookups, searches and illegal positions are mixed, and there are more than the ring holds. */
START_TEST(many_positions_get_the_answers_of_one_at_a_time_in_order)
{
    static mtb_position positions[20000];
    struct examiner examiner = {threaded(1), (mtb_question)_i, pthread_self(), 0};
    size_t count = _i <= MTB_ASK_WINNER ? COUNT(positions) : 1200;
    uint64_t seed = 21;
    for (size_t i = 0; i < count; i++) {
        positions[i] = i % 100 == 7 ? random_position_from(&seed, (mtb_board){4, 4}, 9)
                                    : random_position_from(&seed, (mtb_board){3, 3}, 5);
        if (i % 333 == 5)
            positions[i].cells[0] = 17;
    }
    mtb_prober *prober = threaded(THREADS[1 + _i % 3]);
    report_always(prober, examine_progress, &examiner);
    for (size_t length = count; length > 0; length /= 20) { /* with few, threads share the moves */
        examiner.taken = 0;
        ASSERT_OK(mtb_ask(prober, examiner.question, HANDICAP, positions + 7,
                          length - (length > 7) * 7, examine_result, &examiner));
        ck_assert_uint_eq(examiner.taken, length - (length > 7) * 7);
    }
}

START_TEST(every_move_is_the_same_on_any_number_of_threads)
{
    static const char *const POSITIONS[] = {
        "1230/0405/6700/0080", "0,0,0,0/0,9,1,4/0,0,2,16/0,7,5,3", "12340/56700/00080"};
    mtb_prober *alone = threaded(1), *prober = threaded(THREADS[_i]);
    for (int i = 0; i < COUNT(POSITIONS); i++) {
        mtb_position position = position_of(POSITIONS[i]);
        mtb_answer answer, moves[MTB_MAX_MOVES];
        size_t count, empties = (size_t)(board_cells(position.board) - mtb_ply(&position));
        ASSERT_OK(mtb_moves(prober, &position, 0, &answer, moves, &count));
        ck_assert_uint_eq(count, empties * empties);
        for (size_t k = 0; k < count; k++) {
            mtb_position next = position;
            ASSERT_OK(mtb_play(&next, moves[k].move, NULL));
            mtb_answer after = best_of(alone, &next);
            EXPECT(moves[k].margin == after.margin && moves[k].first_score == after.first_score);
        }
        mtb_answer best = best_of(alone, &position);
        ck_assert(same_answer(&answer, &best));
    }
}

/* With twelve cells empty the threads share bounds, and the tables have every answer. */
START_TEST(threads_that_share_bounds_agree_with_the_tables)
{
    mtb_prober *prober = search_alone(), *tables = tables_in("tables");
    mtb_position position = position_of("1,2/0,0/0,0/0,0/0,0/0,0/0,0");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    mtb_prober_set_threads(prober, 4);
    ASSERT_OK(mtb_moves(prober, &position, MTB_MARGIN_ONLY, &answer, moves, &count));
    for (size_t k = 0; k < count; k++) {
        mtb_position next = position;
        EXPECT(mtb_play(&next, moves[k].move, NULL) == MTB_OK &&
               margin_of(tables, &next) == moves[k].margin);
    }
    ck_assert_uint_eq(count, 144);
}

static bool take_one(void *calls, const mtb_result *result)
{
    ++*(int *)calls;
    return result->status == MTB_TIME_LIMIT && result->progress->lower < result->progress->upper;
}

/* With no tables, the search of the empty 4x4 outlasts any test. */
START_TEST(the_time_limit_is_for_each_position_and_a_callback_stops_the_rest)
{
    mtb_position endless = position_of("4x4"),
                 positions[] = {endless, endless, position_of("2x2"), endless};
    mtb_prober *prober = search_alone();
    int calls = 0;
    mtb_prober_set_threads(prober, THREADS[_i]);
    mtb_prober_set_time_limit(prober, 1e-9);
    ck_assert_int_eq(mtb_ask(prober, MTB_ASK_MARGIN, 0, positions, 4, take_one, &calls),
                     MTB_CANCELLED);
    ck_assert_int_eq(calls, 3);
    ASSERT_OK(mtb_ask(prober, MTB_ASK_MARGIN, 0, positions, 0, take_one, &calls));
    ck_assert_int_eq(mtb_ask(prober, (mtb_question)99, 0, positions, 1, take_one, &calls),
                     MTB_BAD_INPUT);
}

static bool note_progress(void *context, const mtb_progress *progress)
{
    mtb_progress *last = context;
    EXPECT(progress->seconds >= last->seconds && progress->nodes >= last->nodes);
    *last = *progress;
    return true;
}

START_TEST(the_progress_of_moves_goes_on_from_that_of_the_position)
{
    mtb_prober *prober = threaded(1);
    mtb_position position = position_of("1200/0400/0700/0038");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    mtb_progress last = {0};
    size_t count;
    report_always(prober, note_progress, &last);
    ASSERT_OK(mtb_moves(prober, &position, MTB_MARGIN_ONLY, &answer, moves, &count));
    ck_assert(note_progress(&last, mtb_prober_progress(prober)) && last.done == last.total);
}

static bool stop_at_the_first(void *context, const mtb_result *result)
{
    (void)context, (void)result;
    return false;
}

/* Their moves have a table, but their final scores take a search. */
START_TEST(an_answer_does_not_wait_for_the_final_scores_of_the_next)
{
    mtb_prober *prober = threaded(1);
    mtb_position positions[] = {position_of("3x3"), position_of("1200/0400/0000/0000")};
    ck_assert_int_eq(mtb_ask(prober, MTB_ASK_BEST, 0, positions, 2, stop_at_the_first, NULL),
                     MTB_CANCELLED);
    ck_assert(board_equal(prober->search.geometry.board, positions[0].board));
}

static void *cancel_prober(void *prober)
{
    mtb_prober_cancel(prober);
    return NULL;
}

/* Once the call is under way. */
static bool have_another_thread_cancel(void *prober, const mtb_progress *progress)
{
    pthread_t thread;
    (void)progress;
    EXPECT(pthread_create(&thread, NULL, cancel_prober, prober) == 0 &&
           pthread_join(thread, NULL) == 0);
    return true;
}

START_TEST(another_thread_cancels_each_long_call)
{
    static uint64_t sizes[MTB_MAX_PILES];
    mtb_position endless = position_of("4x4"), positions[] = {endless, endless, endless};
    mtb_prober *prober = search_alone();
    mtb_answer answer, moves[MTB_MAX_MOVES];
    mtb_stones_answer stones;
    size_t count;
    int calls = 0;
    mtb_prober_set_threads(prober, THREADS[_i]);
    report_always(prober, have_another_thread_cancel, prober);
    ck_assert_int_eq(mtb_ask(prober, MTB_ASK_BEST, 0, positions, 3, take_one, &calls),
                     MTB_CANCELLED);
    ck_assert_int_eq(calls, 0);
    ck_assert_int_eq(mtb_margin(prober, &endless, &answer), MTB_CANCELLED); /* it stays cancelled */
    mtb_prober_resume(prober);
    ck_assert_int_eq(mtb_moves(prober, &endless, 0, &answer, moves, &count), MTB_CANCELLED);
    ck_assert_int_eq(mtb_stones(prober, sizes, MTB_MAX_PILES, &stones), MTB_CANCELLED);
    mtb_prober_resume(prober);
    mtb_prober_set_progress(prober, NULL, NULL);
    positions[0] = position_of("2x4");
    ck_assert_int_eq(margin_of(prober, positions), 387);
}

static bool stop_after_a_move(void *context, const mtb_progress *progress)
{
    (void)context;
    return progress->done == 0;
}

START_TEST(moves_that_were_found_outlast_a_stop)
{
    mtb_prober *prober = threaded(1), *other = threaded(1);
    mtb_position position = position_of("1230/0405/6700/0080"), next;
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    report_always(prober, stop_after_a_move, NULL);
    ck_assert_int_eq(mtb_moves(prober, &position, 0, &answer, moves, &count), MTB_CANCELLED);
    ck_assert(count > 0 && count < 64);
    next = position;
    ASSERT_OK(mtb_play(&next, moves[0].move, NULL));
    ck_assert_int_eq(moves[0].margin, margin_of(other, &next));
    ck_assert_int_eq(mtb_prober_progress(prober)->lower, margin_of(other, &position));
}

/* With many threads, one of them is likely to meet the limit before the caller's begins. */
START_TEST(the_bounds_are_true_whichever_thread_meets_the_time_limit)
{
    mtb_prober *prober = threaded(MTB_MAX_THREADS);
    mtb_position position = position_of("0000/0000/0012/0034");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    int32_t margin = margin_of(prober, &position);
    mtb_prober_set_time_limit(prober, 1e-9);
    for (int round = 0; round < 10; round++) {
        ck_assert_int_eq(mtb_moves(prober, &position, 0, &answer, moves, &count), MTB_TIME_LIMIT);
        ck_assert_int_eq(mtb_prober_progress(prober)->lower, margin);
        ck_assert_int_eq(mtb_prober_progress(prober)->upper, margin);
    }
}

/* Refuses at once, but not a call that a slow machine has made long. */
static bool refuse_early_report(void *context, const mtb_progress *progress)
{
    (void)context;
    return progress->seconds >= 0.1;
}

START_TEST(lookups_have_no_time_limit_and_no_call_makes_an_early_report)
{
    static uint64_t sizes[2000] = {1};
    mtb_prober *prober = threaded(1);
    mtb_position position = position_of("3x3");
    mtb_answer answer, moves[MTB_MAX_MOVES];
    mtb_stones_answer stones;
    size_t count;
    mtb_prober_set_time_limit(prober, 1e-9);
    mtb_prober_set_progress(prober, refuse_early_report, NULL);
    ASSERT_OK(mtb_moves(prober, &position, 0, &answer, moves, &count));
    ASSERT_OK(mtb_stones(prober, sizes, COUNT(sizes), &stones));
    mtb_prober_set_time_limit(prober, 0);
    position = position_of("1230/0405/6700/0080");
    ASSERT_OK(mtb_moves(prober, &position, 0, &answer, moves, &count));
}

START_TEST(a_sample_is_the_same_in_any_parts_and_on_any_number_of_threads)
{
    static mtb_position whole[30000], parts[COUNT(whole)];
    unsigned flags = _i % 2 ? MTB_CANONICAL : 0;
    ASSERT_OK(
        mtb_sample(threaded(THREADS[_i]), (mtb_board){4, 4}, 9, 5, 0, flags, whole, COUNT(whole)));
    mtb_prober *alone = threaded(1);
    for (int first = 0; first < COUNT(parts); first += 1000)
        ASSERT_OK(mtb_sample(alone, (mtb_board){4, 4}, 9, 5, first, flags, parts + first, 1000));
    ck_assert_int_eq(memcmp(whole, parts, sizeof whole), 0);
}

void add_thread_tests(TCase *tests)
{
    tcase_add_test(tests, threads_share_tables_that_are_opened_as_they_go);
    tcase_add_loop_test(tests, many_positions_get_the_answers_of_one_at_a_time_in_order, 0,
                        MTB_ASK_MOVE_WINNERS + 1);
    tcase_add_loop_test(tests, every_move_is_the_same_on_any_number_of_threads, 0, 3);
    tcase_add_loop_test(tests, the_time_limit_is_for_each_position_and_a_callback_stops_the_rest, 0,
                        3);
    tcase_add_loop_test(tests, another_thread_cancels_each_long_call, 0, 3);
    tcase_add_test(tests, threads_that_share_bounds_agree_with_the_tables);
    tcase_add_test(tests, the_progress_of_moves_goes_on_from_that_of_the_position);
    tcase_add_test(tests, an_answer_does_not_wait_for_the_final_scores_of_the_next);
    tcase_add_test(tests, moves_that_were_found_outlast_a_stop);
    tcase_add_test(tests, the_bounds_are_true_whichever_thread_meets_the_time_limit);
    tcase_add_test(tests, lookups_have_no_time_limit_and_no_call_makes_an_early_report);
    tcase_add_loop_test(tests, a_sample_is_the_same_in_any_parts_and_on_any_number_of_threads, 1,
                        3);
}
