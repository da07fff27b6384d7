/* What the Check suites share. They run from the top of the source tree. */
#pragma once

#include <check.h>

#include "query/mtb.h"
#include "tests/support/sample.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define ASSERT_OK(call) ck_assert_int_eq((call), MTB_OK)
#define ASSERT_CONTAINS(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)

/* Check logs each passing assertion to a file, which is too slow for the inner loops. */
#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("failed: %s", #condition);                                                \
    } while (0)

/* Each of these lasts until the end of the test. The first two never search. */
mtb_prober *generated_tables(void); /* what this build's mtb-gen wrote to $MTB_TEST_TABLES */
mtb_prober *tables_in(const char *folders);
mtb_prober *search_alone(void);
mtb_prober *prober_for(mtb_tables *tables); /* takes the tables over */

/* Sets a callback that is called at every chance, so that a test does not depend on speed. */
void report_always(mtb_prober *prober, mtb_progress_fn *progress, void *context);

/* Fewer under an emulator or a sanitizer, where MTB_LIGHT_TESTS is set. */
int sample_size(int whole);

mtb_position position_of(const char *text);
int32_t margin_of(mtb_prober *prober, const mtb_position *position);
mtb_answer best_of(mtb_prober *prober, const mtb_position *position);

/* The margin, the final scores and the best move must all be the brute-force solver's. */
void expect_brute_force(mtb_prober *prober, const mtb_position *position);

/* Steps through every allowed board. Start from 1x0. */
bool next_board(mtb_board *board);

/* For the caller to free. */
uint8_t *read_file(const char *path, size_t *size);

void add_figure_tests(TCase *tests);
void add_index_tests(TCase *tests);
void add_answer_tests(TCase *tests);
void add_parse_tests(TCase *tests);
void add_damage_tests(TCase *tests);
void add_scorer_tests(TCase *tests);
void add_search_tests(TCase *tests);
void add_stone_tests(TCase *tests);
void add_pairing_tests(TCase *tests);
void add_review_tests(TCase *tests);
void add_record_tests(TCase *tests);
void add_kernel_tests(TCase *tests);
void add_library_tests(TCase *tests);
void add_thread_tests(TCase *tests);
void add_verify_tests(TCase *tests);
void add_opponent_tests(TCase *tests);
void add_puzzle_tests(TCase *tests);
void add_slow_tests(TCase *tests);
