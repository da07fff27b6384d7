/* Whole plies: walking one, and counting its outcomes. */
#include "format/base/error.h"
#include "query/notation/position.h"
#include "query/prober.h"

static mtb_status require_table(mtb_prober *prober, mtb_board board, int ply,
                                const struct table **table)
{
    TRY(board_check(board.rows, board.cols, &prober->error));
    if (ply < 0 || ply > board_cells(board))
        return FAIL(&prober->error, MTB_BAD_INPUT, "a %dx%d board has plies 0 to %d, not %d",
                    board.rows, board.cols, board_cells(board), ply);
    return tables_require(prober->tables, ply_id(board, ply), table, &prober->error);
}

mtb_status mtb_find_table(mtb_prober *prober, mtb_board board, int ply)
{
    const struct table *table;
    return require_table(prober, board, ply, &table);
}

mtb_status mtb_walk(mtb_prober *prober, mtb_board board, int ply, mtb_position_fn *visit,
                    void *context)
{
    const struct table *table;
    TRY(require_table(prober, board, ply, &table));
    for (uint64_t index = 0; index < table->header.count; index++) {
        int32_t margin;
        mtb_position position;
        TRY(cache_read(&prober->cache, table, index, &margin, &prober->error));
        position_at(&table->index, index, &position);
        if (!visit(context, &position, margin))
            return FAIL(&prober->error, MTB_CANCELLED, "the walk was cancelled");
    }
    return MTB_OK;
}

mtb_status mtb_stats(mtb_prober *prober, mtb_board board, int ply, mtb_ply_stats *stats)
{
    const struct table *table;
    TRY(require_table(prober, board, ply, &table));
    mtb_ply_stats sum = {.positions = table->header.count, .min = INT32_MAX, .max = INT32_MIN};
    for (uint64_t index = 0; index < sum.positions; index++) {
        int32_t margin;
        TRY(cache_read(&prober->cache, table, index, &margin, &prober->error));
        sum.first_wins += margin > 0;
        sum.second_wins += margin < 0;
        sum.min = margin < sum.min ? margin : sum.min;
        sum.max = margin > sum.max ? margin : sum.max;
    }
    sum.draws = sum.positions - sum.first_wins - sum.second_wins;
    *stats = sum;
    return MTB_OK;
}
