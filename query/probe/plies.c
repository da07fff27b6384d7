/* Whole plies: walking one, and counting its outcomes. */
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/pass.h"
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

/* The next larger mask with as many bits set. */
static uint32_t next_subset(uint32_t subset)
{
    uint32_t carried = subset + (subset & -subset);
    return subset ? carried | (subset ^ carried) >> 2 >> __builtin_ctz(subset) : 0;
}

static mtb_status walk_rows(mtb_prober *prober, const struct table *table, uint64_t index,
                            uint64_t end, mtb_position_fn *visit, void *context)
{
    const struct ply_index *ply = &table->index;
    for (uint64_t shape = index / ply->subsets; index < end; shape++) {
        uint8_t spots[MTB_MAX_CELLS];
        uint32_t subset = subset_at(ply, (uint32_t)(index % ply->subsets));
        shape_at(ply, shape, spots);
        for (; index < smaller(end, (shape + 1) * ply->subsets);
             index++, subset = next_subset(subset)) {
            int32_t margin;
            mtb_position position;
            position_with(ply, spots, subset, &position);
            TRY(cache_read(&prober->cache, table, index, &margin, &prober->error));
            if (prober_is_cancelled(prober) || !visit(context, &position, margin))
                return FAIL(&prober->error, MTB_CANCELLED, "the walk was cancelled");
        }
    }
    return MTB_OK;
}

mtb_status mtb_walk_range(mtb_prober *prober, mtb_board board, int ply, uint64_t first,
                          uint64_t end, mtb_position_fn *visit, void *context)
{
    const struct table *table;
    TRY(require_table(prober, board, ply, &table));
    table_read_ahead(table, true);
    mtb_status status =
        walk_rows(prober, table, first, smaller(end, table->header.count), visit, context);
    table_read_ahead(table, false);
    return status;
}

mtb_status mtb_walk(mtb_prober *prober, mtb_board board, int ply, mtb_position_fn *visit,
                    void *context)
{
    return mtb_walk_range(prober, board, ply, 0, UINT64_MAX, visit, context);
}

/* What the threads have counted so far. */
struct outcomes {
    int width;
    int32_t handicap;
    _Atomic uint64_t first_wins, second_wins;
    _Atomic int32_t min, max;
};

static inline __attribute__((always_inline)) void
count_at_width(struct outcomes *all, struct run_of_values run, int width)
{
    int32_t handicap = all->handicap, min = INT32_MAX, max = INT32_MIN;
    uint32_t above = 0, below = 0;
    for (size_t i = 0; i < run.count; i++) {
        int32_t margin = value_at(run.values, width, i);
        above += margin > handicap;
        below += margin < handicap;
        min = margin < min ? margin : min;
        max = margin > max ? margin : max;
    }
    all->first_wins += above;
    all->second_wins += below;
    for (int32_t old = all->min; min < old && !atomic_compare_exchange_weak(&all->min, &old, min);)
        continue;
    for (int32_t old = all->max; max > old && !atomic_compare_exchange_weak(&all->max, &old, max);)
        continue;
}

static mtb_status count_outcomes(void *context, mtb_prober *worker, struct run_of_values run)
{
    struct outcomes *all = context;
    (void)worker;
    if (all->width == 2)
        count_at_width(all, run, 2);
    else
        count_at_width(all, run, 4);
    return MTB_OK;
}

mtb_status mtb_stats(mtb_prober *prober, mtb_board board, int ply, int32_t handicap,
                     mtb_ply_stats *stats)
{
    const struct table *table;
    TRY(require_table(prober, board, ply, &table));
    TRY(resolve_handicap(prober, &(mtb_position){board}, &handicap));
    uint64_t count = table->header.count;
    struct outcomes all = {table->header.width, handicap, .min = INT32_MAX, .max = INT32_MIN};
    struct progress progress = progress_start(prober, count);
    TRY(pass_run(&progress, (struct pass){table, .counts = true, count_outcomes, &all}));
    *stats =
        (mtb_ply_stats){count,           all.first_wins, count - all.first_wins - all.second_wins,
                        all.second_wins, all.min,        all.max};
    return MTB_OK;
}
