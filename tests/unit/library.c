/* What mtb.h promises of its handles. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "query/probe/prober.h"
#include "tests/unit/suites.h"

START_TEST(opening_fails_where_there_is_no_table)
{
    mtb_tables *tables;
    mtb_error error;
    ck_assert_int_eq(mtb_tables_open("docs", &tables, &error), MTB_MISSING);
    ck_assert_int_eq(mtb_tables_open("", &tables, NULL), MTB_MISSING);
    ck_assert_int_eq(mtb_tables_open("tables:no-such-folder", &tables, &error), MTB_MISSING);
    ASSERT_CONTAINS(error.message, "no-such-folder");
    ck_assert_ptr_null(tables);
    uint32_t values[24];
    ASSERT_OK(mtb_grundy(tables_in(":docs::tests/formats/v1/:tables"), values, 24));
}

static bool note_path(void *path, const mtb_report *report)
{
    return snprintf(path, 64, "%s", report->path) > 0;
}

START_TEST(a_relative_folder_outlasts_a_change_of_directory_and_keeps_its_name)
{
    mtb_prober *prober = tables_in("tables");
    mtb_position position = position_of("4x4");
    char last[64];
    ck_assert_int_eq(chdir("docs"), 0);
    ck_assert_int_eq(margin_of(prober, &position), -1034);
    ASSERT_OK(mtb_verify(prober, MTB_CHECK_HEADER, 0, note_path, last));
    ck_assert_str_eq(last, "tables/8x2/ply-04.mtb");
    ck_assert_int_eq(chdir(".."), 0);
}

START_TEST(a_folder_that_goes_is_an_error_and_not_a_search)
{
    char folder[] = "/tmp/mtb-XXXXXX";
    mtb_prober *prober = search_alone();
    mtb_position position = position_of("2x2");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ASSERT_OK(mtb_tables_add_folder(prober->tables, folder, NULL));
    ck_assert_int_eq(rmdir(folder), 0);
    ck_assert_int_eq(mtb_margin(prober, &position, &(mtb_answer){0}), MTB_IO_ERROR);
    ASSERT_CONTAINS(mtb_prober_error(prober), folder);
}

START_TEST(a_folder_that_is_added_after_a_miss_is_used)
{
    mtb_prober *prober = search_alone();
    ck_assert_int_eq(mtb_find_table(prober, (mtb_board){3, 3}, 0), MTB_MISSING);
    ASSERT_OK(mtb_tables_add_folder(prober->tables, "tables", NULL));
    ASSERT_OK(mtb_find_table(prober, (mtb_board){3, 3}, 0));
}

START_TEST(a_table_in_memory_answers_at_any_alignment)
{
    size_t size;
    uint8_t *file = read_file("tables/3x3/ply-01.mtb", &size);
    memmove(file + 1, file, size);
    mtb_tables *tables;
    ASSERT_OK(mtb_tables_new(&tables));
    ASSERT_OK(mtb_tables_add_memory(tables, "linked in", file + 1, size, NULL));
    ck_assert_int_eq(mtb_tables_add_memory(tables, "again", file + 1, size, NULL), MTB_BAD_INPUT);
    mtb_position position = position_of("000000005");
    mtb_answer answer = best_of(prober_for(tables), &position);
    ck_assert(answer.margin == 40 && answer.source == MTB_FROM_TABLE && answer.first_score == 406);
    free(file);
}

START_TEST(an_illegal_position_is_never_a_missing_table)
{
    static const mtb_position ILLEGAL[] = {{{3, 5}, {1, 1}}, {{3, 5}, {16}}, {{3, 5}, {255}},
                                           {{0, 0}, {0}},    {{5, 4}, {0}},  {{255, 255}, {0}}};
    mtb_prober *prober = tables_in("tables");
    mtb_answer answer;
    char text[MTB_POSITION_TEXT];
    for (int i = 0; i < COUNT(ILLEGAL); i++) {
        ck_assert_int_eq(mtb_margin(prober, &ILLEGAL[i], &answer), MTB_BAD_INPUT);
        ck_assert_int_eq(mtb_best(prober, &ILLEGAL[i], 0, &answer), MTB_BAD_INPUT);
        ck_assert_str_eq(mtb_format_position(&ILLEGAL[i], text), "");
    }
    mtb_position legal = position_of("2x5");
    ck_assert_int_eq(mtb_margin(prober, &legal, &answer), MTB_MISSING);
    ASSERT_CONTAINS(mtb_prober_error(prober), "2x5/ply-00.mtb is missing");
}

static int lowest_free_descriptor(void)
{
    int file = open("/dev/null", O_RDONLY);
    ck_assert_int_eq(close(file), 0);
    return file;
}

START_TEST(the_cache_keeps_its_bound)
{
    size_t limit = _i ? 50000 : 0;
    mtb_prober *small = tables_in("tables"), *large = tables_in("tables");
    uint64_t seed = 17;
    mtb_prober_set_cache(small, limit);
    for (int i = 0; i < 2000; i++) {
        mtb_position position = random_position_from(&seed, (mtb_board){3, 3}, 0);
        EXPECT(margin_of(small, &position) == margin_of(large, &position));
        EXPECT(small->cache.used <= limit || small->cache.oldest == small->cache.newest);
    }
}

static void read_every_shipped_table(mtb_prober *prober)
{
    mtb_position position;
    uint32_t value;
    int count = 1;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int ply = 0; mtb_find_table(prober, board, ply) == MTB_OK; ply++, count++) {
            ASSERT_OK(mtb_position_at(board, ply, 0, &position, NULL));
            (void)margin_of(prober, &position);
        }
    }
    ASSERT_OK(mtb_grundy(prober, &value, 1));
    ck_assert_int_eq(count, 69);
}

START_TEST(two_handles_need_few_descriptors_which_no_child_inherits_and_mappings_need_none)
{
    bool maps = _i;
    int before = lowest_free_descriptor();
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){256, 256}), 0);
    mtb_tables *tables[2];
    for (int i = 0; i < 2; i++) {
        mtb_prober *prober;
        ASSERT_OK(mtb_tables_open("tables", &tables[i], NULL));
        mtb_tables_set_mapping(tables[i], maps);
        ASSERT_OK(mtb_prober_new(tables[i], &prober));
        read_every_shipped_table(prober);
        mtb_prober_free(prober);
    }
    ck_assert((lowest_free_descriptor() == before) == maps);
    ck_assert(maps || fcntl(before, F_GETFD) == FD_CLOEXEC);
    mtb_tables_close(tables[0]);
    mtb_tables_close(tables[1]);
    ck_assert_int_eq(lowest_free_descriptor(), before);
}

START_TEST(a_table_that_is_replaced_by_renaming_stays_as_it_was)
{
    char path[] = "/tmp/mtb-XXXXXX", other[] = "/tmp/mtb-XXXXXX";
    size_t size;
    uint8_t *bytes = read_file("tables/3x3/ply-07.mtb", &size);
    int file = mkstemp(path);
    struct table *table;
    ck_assert(write(file, bytes, size) == (ssize_t)size && close(file) == 0);
    ASSERT_OK(table_open(path, path, NULL, _i, &table, NULL));
    ck_assert(close(mkstemp(other)) == 0 && rename(other, path) == 0 && unlink(path) == 0);
    ASSERT_OK(table_check(table, NULL));
    table_close(table);
    free(bytes);
}

START_TEST(statuses_keep_their_names)
{
    static const char *const NAMES[] = {"ok",          "bad_input",         "missing_table",
                                        "not_a_table", "unsupported_table", "corrupt_table",
                                        "wrong_table", "no_memory",         "no_space",
                                        "time_limit",  "cancelled",         "io_error",
                                        "unknown"};
    for (int status = 0; status < COUNT(NAMES); status++) {
        ck_assert_str_eq(mtb_status_name((mtb_status)status), NAMES[status]);
        ck_assert_uint_gt(strlen(mtb_strerror((mtb_status)status)), 0);
    }
}

void add_library_tests(TCase *tests)
{
    tcase_add_test(tests, opening_fails_where_there_is_no_table);
    tcase_add_test(tests, a_relative_folder_outlasts_a_change_of_directory_and_keeps_its_name);
    tcase_add_test(tests, a_folder_that_goes_is_an_error_and_not_a_search);
    tcase_add_test(tests, a_table_in_memory_answers_at_any_alignment);
    tcase_add_test(tests, an_illegal_position_is_never_a_missing_table);
    tcase_add_loop_test(tests, the_cache_keeps_its_bound, 0, 2);
    tcase_add_loop_test(
        tests, two_handles_need_few_descriptors_which_no_child_inherits_and_mappings_need_none, 0,
        2);
    tcase_add_loop_test(tests, a_table_that_is_replaced_by_renaming_stays_as_it_was, 0, 2);
    tcase_add_test(tests, a_folder_that_is_added_after_a_miss_is_used);
    tcase_add_test(tests, statuses_keep_their_names);
}
