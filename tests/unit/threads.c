/* The library on several threads. ThreadSanitizer runs these too. */
#include <pthread.h>

#include "query/prober.h"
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

START_TEST(threads_share_tables_that_are_mapped_as_they_go)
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

void add_thread_tests(TCase *tests)
{
    tcase_add_test(tests, threads_share_tables_that_are_mapped_as_they_go);
}
