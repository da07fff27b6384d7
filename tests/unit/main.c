/* Runs the suites. CK_RUN_CASE picks one by its file's name, and only that runs the slow one. */
#include <stdio.h>
#include <stdlib.h>

#include "query/probe/prober.h"
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

static struct {
    mtb_tables *tables;
    mtb_prober *prober;
} opened[32];
static int opened_count;

mtb_prober *prober_for(mtb_tables *tables)
{
    ck_assert_int_lt(opened_count, COUNT(opened));
    opened[opened_count].tables = tables;
    ASSERT_OK(mtb_prober_new(tables, &opened[opened_count].prober));
    return opened[opened_count++].prober;
}

static void close_opened(void)
{
    while (opened_count > 0) {
        mtb_prober_free(opened[--opened_count].prober);
        mtb_tables_close(opened[opened_count].tables);
    }
}

mtb_prober *tables_in(const char *folders)
{
    mtb_tables *tables;
    mtb_error error = {""};
    ck_assert_msg(mtb_tables_open(folders, &tables, &error) == MTB_OK, "%s", error.message);
    mtb_prober *prober = prober_for(tables);
    mtb_prober_set_search(prober, false);
    return prober;
}

mtb_prober *generated_tables(void)
{
    const char *folder = getenv("MTB_TEST_TABLES");
    return tables_in(folder ? folder : "build/tests/tables");
}

mtb_prober *search_alone(void)
{
    mtb_tables *tables;
    ASSERT_OK(mtb_tables_new(&tables));
    mtb_prober *prober = prober_for(tables);
    mtb_prober_set_time_limit(prober, 0);
    return prober;
}

void report_always(mtb_prober *prober, mtb_progress_fn *progress, void *context)
{
    prober->limits.report_seconds = 0;
    mtb_prober_set_progress(prober, progress, context);
}

int sample_size(int whole)
{
    return getenv("MTB_LIGHT_TESTS") ? (whole + 7) / 8 : whole;
}

mtb_position position_of(const char *text)
{
    mtb_position position;
    mtb_error error;
    if (mtb_parse_position(text, strlen(text), NULL, &position, &error) != MTB_OK)
        ck_abort_msg("%s: %s", text, error.message);
    return position;
}

int32_t margin_of(mtb_prober *prober, const mtb_position *position)
{
    mtb_answer answer;
    if (mtb_margin(prober, position, &answer) != MTB_OK)
        ck_abort_msg("%s", mtb_prober_error(prober));
    return answer.margin;
}

mtb_answer best_of(mtb_prober *prober, const mtb_position *position)
{
    mtb_answer answer;
    if (mtb_best(prober, position, 0, &answer) != MTB_OK)
        ck_abort_msg("%s", mtb_prober_error(prober));
    return answer;
}

void expect_brute_force(mtb_prober *prober, const mtb_position *position)
{
    char text[MTB_POSITION_TEXT];
    mtb_answer got = best_of(prober, position);
    struct brute_result want =
        brute_matrix(position->board.rows, position->board.cols, position->cells);
    if (got.margin != want.first - want.second || margin_of(prober, position) != got.margin ||
        got.first_score != want.first || got.second_score != want.second ||
        got.move.row != want.row || got.move.col != want.col || got.move.number != want.number)
        ck_abort_msg("%s differs from brute force", mtb_format_position(position, text));
}

bool next_board(mtb_board *board)
{
    board->cols++;
    if (!board_is_valid(*board))
        *board = (mtb_board){board->rows + 1, 1};
    return board_is_valid(*board);
}

uint8_t *read_file(const char *path, size_t *size)
{
    enum {
        MOST = 1 << 20
    };
    uint8_t *bytes = calloc(MOST, 1);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(bytes && file, "cannot read %s", path);
    *size = fread(bytes, 1, MOST - 1, file);
    ck_assert(feof(file));
    ck_assert_int_eq(fclose(file), 0);
    return bytes;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *);
    } CASES[] = {
        {"figures", add_figure_tests}, {"index", add_index_tests},
        {"answers", add_answer_tests}, {"parse", add_parse_tests},
        {"damage", add_damage_tests},  {"search", add_search_tests},
        {"scorer", add_scorer_tests},  {"stones", add_stone_tests},
        {"kernel", add_kernel_tests},  {"library", add_library_tests},
        {"threads", add_thread_tests}, {"pairing", add_pairing_tests},
        {"review", add_review_tests},  {"records", add_record_tests},
        {"verify", add_verify_tests},  {"opponent", add_opponent_tests},
        {"puzzles", add_puzzle_tests}, {"slow", add_slow_tests},
    };
    Suite *suite = suite_create("mtb");
    for (int i = 0; i < COUNT(CASES) - !getenv("CK_RUN_CASE"); i++) {
        TCase *tests = tcase_create(CASES[i].name);
        tcase_add_checked_fixture(tests, NULL, close_opened);
        tcase_set_timeout(tests, 600);
        CASES[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
