/* Whole plies: walking one, and counting its outcomes. */
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/tablebase.h"
#include "query/rules/position.h"

static mtb_status require_table(mtb_prober *prober, mtb_board board, int ply,
                                const struct table **table)
{
    TRY(ply_check(board, ply, &prober->error));
    return require_ply(prober, board, ply, table);
}

mtb_status mtb_find_table(mtb_prober *prober, mtb_board board, int ply)
{
    const struct table *table;
    return require_table(prober, board, ply, &table);
}

bool mtb_is_gap(mtb_prober *prober, mtb_board board, int ply)
{
    if (mtb_find_table(prober, board, ply) != MTB_MISSING)
        return false;
    while (++ply <= board_cells(board))
        if (mtb_find_table(prober, board, ply) != MTB_MISSING)
            return true;
    return false;
}

/* Return false to stop. */
typedef bool value_fn(void *context, const struct table *table, uint64_t index, int32_t margin);

static inline mtb_status each_value(mtb_prober *prober, mtb_board board, int ply, value_fn *visit,
                                    void *context)
{
    const struct table *table;
    TRY(require_table(prober, board, ply, &table));
    mtb_status status = MTB_OK;
    table_read_ahead(table, true);
    for (uint64_t index = 0; index < table->header.count && status == MTB_OK; index++) {
        int32_t margin;
        status = cache_read(&prober->cache, table, index, &margin, &prober->error);
        if (status == MTB_OK &&
            (prober_is_cancelled(prober) || !visit(context, table, index, margin)))
            status = FAIL(&prober->error, MTB_CANCELLED, "the walk was cancelled");
    }
    table_read_ahead(table, false);
    return status;
}

struct walk {
    mtb_position_fn *visit;
    void *context;
};

static bool visit_position(void *context, const struct table *table, uint64_t index, int32_t margin)
{
    const struct walk *walk = context;
    mtb_position position;
    position_at(&table->index, index, &position);
    return walk->visit(walk->context, &position, margin);
}

mtb_status mtb_walk(mtb_prober *prober, mtb_board board, int ply, mtb_position_fn *visit,
                    void *context)
{
    return each_value(prober, board, ply, visit_position, &(struct walk){visit, context});
}

struct tally_of_wins {
    int32_t handicap;
    mtb_ply_stats sum;
};

static bool count_outcome(void *context, const struct table *table, uint64_t index, int32_t margin)
{
    struct tally_of_wins *tally = context;
    mtb_ply_stats *sum = &tally->sum;
    (void)table, (void)index;
    sum->positions++;
    sum->first_wins += margin > tally->handicap;
    sum->draws += margin == tally->handicap;
    sum->second_wins += margin < tally->handicap;
    sum->min = margin < sum->min ? margin : sum->min;
    sum->max = margin > sum->max ? margin : sum->max;
    return true;
}

mtb_status mtb_stats(mtb_prober *prober, mtb_board board, int ply, int32_t handicap,
                     mtb_ply_stats *stats)
{
    struct tally_of_wins tally = {handicap, {.min = INT32_MAX, .max = INT32_MIN}};
    TRY(mtb_find_table(prober, board, ply));
    TRY(resolve_handicap(prober, &(mtb_position){board}, &tally.handicap));
    TRY(each_value(prober, board, ply, count_outcome, &tally));
    *stats = tally.sum;
    return MTB_OK;
}
