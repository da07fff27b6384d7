/* The table reader, with the checksums repaired so that the checks behind them are reached. */
#include "format/index.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/forge.h"

static bool keep_last(void *context, const mtb_report *report)
{
    if (report->count > 0)
        *(mtb_report *)context = *report;
    return true;
}

static void ask_matrix(mtb_prober *prober, const mtb_report *table)
{
    struct ply_index index;
    mtb_position position;
    mtb_answer answer;
    index_init(&index, table->board, table->ply);
    position_at(&index, table->count - 1, &position);
    mtb_status status = mtb_margin(prober, &position, &answer);
    require(status == MTB_OK || (status == MTB_CORRUPT && table->passed == MTB_CHECK_HEADER));
    if (board_cells(table->board) - table->ply > 4 || table->ply == 0)
        return;
    /* Search into the table from the ply before, and out of it to the end. */
    index_init(&index, table->board, table->ply - 1);
    position_at(&index, 0, &position);
    status = mtb_best(prober, &position, 0, &answer);
    require(status == MTB_OK || status == MTB_CORRUPT);
}

static void ask_stones(mtb_prober *prober, const mtb_report *table)
{
    static const uint64_t SIZES[] = {1, 2, 3, 5, 8, 13, 21, 34};
    mtb_stones_answer answer;
    size_t count = smaller(table->count, 8);
    mtb_status status = mtb_stones(prober, SIZES, count, &answer);
    require(status == MTB_CORRUPT || (status == MTB_OK && answer.to[1] < count));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = copy_of(data, size);
    mtb_tables *tables;
    mtb_prober *prober;
    mtb_report table = {0};
    repair_checksums(file, size);
    require(mtb_tables_new(&tables) == MTB_OK);
    require(mtb_prober_new(tables, &prober) == MTB_OK);
    if (mtb_tables_add_memory(tables, "fuzz", file, size, NULL) == MTB_OK) {
        (void)mtb_verify(prober, MTB_CHECK_SAMPLE, 10, keep_last, &table);
        (table.board.rows ? ask_matrix : ask_stones)(prober, &table);
    }
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    free(file);
    return 0;
}
