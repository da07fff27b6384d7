/* The deep check, against values that are forged under valid checksums. */
#include <stdlib.h>

#include "base/error.h"
#include "query/probe/prober.h"
#include "tests/support/forge.h"
#include "tests/unit/suites.h"

/* A ply of the generated tables, to be forged. */
struct original {
    struct header header;
    int32_t *values;
};

static struct original original_of(mtb_prober *generated, mtb_board board, int ply)
{
    const struct table *table;
    ASSERT_OK(tables_require(generated->tables, ply_id(board, ply), &table, NULL));
    struct original original = {table->header, calloc(table->header.count, sizeof(int32_t))};
    ck_assert_ptr_nonnull(original.values);
    for (uint64_t i = 0; i < table->header.count; i++)
        EXPECT(cache_read(&generated->cache, table, i, &original.values[i], NULL) == MTB_OK);
    original.header.level = -5; /* the quickest */
    return original;
}

struct finding {
    int ply;
    mtb_status status;
    mtb_error error;
};

static bool note_finding(void *context, const mtb_report *report)
{
    struct finding *finding = context;
    if (report->ply != finding->ply)
        return true;
    finding->status = report->status;
    error_set(&finding->error, "%s", report->message);
    return false;
}

/* `next` is NULL for the last ply, or for one that is to be searched. */
static struct finding check_forgery(struct original ply, const uint8_t *next, size_t next_size,
                                    unsigned threads, size_t memory)
{
    struct finding finding = {ply.header.id.ply, MTB_CANCELLED};
    mtb_tables *tables;
    mtb_prober *prober;
    size_t size;
    uint8_t *file = forge_table(ply.header, ply.values, &size);
    ASSERT_OK(mtb_tables_new(&tables));
    ASSERT_OK(mtb_tables_add_memory(tables, "forgery", file, size, NULL));
    if (next)
        ASSERT_OK(mtb_tables_add_memory(tables, "next", next, next_size, NULL));
    ASSERT_OK(mtb_prober_new(tables, &prober));
    mtb_prober_set_threads(prober, threads);
    mtb_prober_set_memory(prober, memory);
    ck_assert_int_eq(mtb_verify(prober, MTB_CHECK_SEARCH, UINT64_MAX, note_finding, &finding),
                     MTB_CANCELLED);
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    free(file);
    return finding;
}

static void expect_fault_at(struct finding finding, const struct header *header, uint64_t index)
{
    mtb_position position;
    char text[MTB_POSITION_TEXT];
    ASSERT_OK(mtb_position_at(header->id.board, header->id.ply, index, &position, NULL));
    ck_assert_int_eq(finding.status, MTB_CORRUPT);
    ASSERT_CONTAINS(finding.error.message, "wrong value");
    ASSERT_CONTAINS(finding.error.message, mtb_format_position(&position, text));
}

/* Every ply of 3x3, whose values have two bytes, and the first of 2x6, whose values have four. Each
 * forgery stays while one is added before it, so the threads have several to choose from. */
START_TEST(the_first_forged_value_is_reported_on_any_threads_and_in_any_memory)
{
    mtb_board board = _i < 10 ? (mtb_board){3, 3} : (mtb_board){2, 6};
    mtb_prober *generated = generated_tables();
    struct original ply = original_of(generated, board, _i % 10);
    uint8_t *next = NULL;
    size_t next_size = 0;
    if (_i % 10 < board_cells(board)) {
        struct original after = original_of(generated, board, _i % 10 + 1);
        next = forge_table(after.header, after.values, &next_size);
        free(after.values);
    }
    ASSERT_OK(check_forgery(ply, next, next_size, 2, 1).status);
    uint64_t count = ply.header.count, places[] = {count - 1, count / 2, 0};
    for (int i = 0; i < COUNT(places); i++) {
        ply.values[places[i]] += i == 1 ? -1 : 1;
        expect_fault_at(check_forgery(ply, next, next_size, 1, i == 0 ? 1 : MTB_DEFAULT_MEMORY),
                        &ply.header, places[i]);
        expect_fault_at(check_forgery(ply, next, next_size, 5, MTB_DEFAULT_MEMORY), &ply.header,
                        places[i]);
        if (count == 1)
            break;
    }
    free(ply.values);
    free(next);
}

/* One thread meets a later forgery at once, while another is still on its way to an earlier one. */
START_TEST(a_fault_that_is_found_later_is_reported_if_it_lies_earlier)
{
    enum {
        RUN = 2 * MAX_BLOCK_LENGTH
    };
    mtb_prober *generated = generated_tables();
    mtb_board board = _i ? (mtb_board){2, 6} : (mtb_board){2, 5};
    struct original ply = original_of(generated, board, _i ? 3 : 7),
                    after = original_of(generated, board, _i ? 0 : 8);
    size_t size = 0;
    uint8_t *next = _i ? NULL : forge_table(after.header, after.values, &size);
    uint64_t first = _i ? 5 : RUN - 1;
    ply.values[first]++;
    for (uint64_t i = first + 1; i < ply.header.count; i++)
        ply.values[i] = 0;
    for (int round = 0; round < sample_size(8); round++)
        expect_fault_at(check_forgery(ply, next, size, 4, MTB_DEFAULT_MEMORY), &ply.header, first);
    free(ply.values);
    free(after.values);
    free(next);
}

static bool stop_part_way(void *context, const mtb_progress *progress)
{
    *(mtb_progress *)context = *progress;
    return progress->done < progress->total / 2;
}

static bool expect_no_fault(void *context, const mtb_report *report)
{
    (void)context;
    EXPECT(report->status == MTB_OK);
    return true;
}

START_TEST(a_check_and_a_count_report_their_progress_and_can_be_stopped)
{
    mtb_prober *prober = tables_in("tables");
    mtb_progress last = {0};
    mtb_ply_stats stats;
    mtb_prober_set_threads(prober, 1 + (unsigned)_i);
    report_always(prober, stop_part_way, &last);
    ck_assert_int_eq(mtb_verify(prober, MTB_CHECK_DEEP, 0, expect_no_fault, NULL), MTB_CANCELLED);
    ck_assert(last.done < last.total && last.total > mtb_position_count((mtb_board){4, 4}, 5));
    ck_assert_int_eq(mtb_stats(prober, (mtb_board){4, 4}, 5, 0, &stats), MTB_CANCELLED);
    ck_assert_uint_eq(last.total, mtb_position_count((mtb_board){4, 4}, 5));
}

void add_verify_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_forged_value_is_reported_on_any_threads_and_in_any_memory,
                        0, 10 + 6);
    tcase_add_loop_test(tests, a_fault_that_is_found_later_is_reported_if_it_lies_earlier, 0, 2);
    tcase_add_loop_test(tests, a_check_and_a_count_report_their_progress_and_can_be_stopped, 0, 2);
}
