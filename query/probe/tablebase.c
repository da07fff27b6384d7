#include "query/probe/tablebase.h"

#include "base/error.h"

mtb_status require_ply(mtb_prober *prober, mtb_board board, int ply, const struct table **table)
{
    mtb_status status = tables_require(prober->tables, ply_id(board, ply), table, &prober->error);
    if (status == MTB_MISSING)
        prober_keep_progress(prober, (mtb_progress){.missing_ply = ply});
    return status;
}

/* Looks no further than the first table, so a damaged file is an error only once it is needed. */
static mtb_status find_probe_ply(void *context, mtb_board board, int from, int *ply)
{
    mtb_prober *prober = context;
    for (*ply = from; *ply <= board_cells(board) && reads_ply(prober, board, *ply, NEED_TEST);
         ++*ply) {
        if (!prober->may_search)
            return require_ply(prober, board, *ply, &prober->probed);
        TRY(tables_find(prober->tables, ply_id(board, *ply), &prober->probed, &prober->error));
        if (prober->probed)
            return MTB_OK;
    }
    *ply = NO_PROBE_PLY;
    prober_fit_machine(prober);
    return MTB_OK;
}

static mtb_status probe_table(void *context, const mtb_position *position, int32_t *margin)
{
    mtb_prober *prober = context;
    struct placement placement;
    (void)placement_of(position, &placement); /* the search's positions are legal */
    return cache_read(&prober->cache, prober->probed, index_of(&prober->probed->index, &placement),
                      margin, &prober->error);
}

/* Take any number off the board. The player who was then to move could have put it back, and so can
 * do at least as well from there as from here. */
static mtb_status bound_by_previous_ply(void *context, const mtb_position *position,
                                        struct bounds *bounds)
{
    mtb_prober *prober = context;
    const struct table *table;
    struct placement placement;
    (void)placement_of(position, &placement);
    int ply = --placement.ply;
    TRY(tables_find(prober->tables, ply_id(position->board, ply), &table, &prober->error));
    for (uint32_t placed = placement.subset, left = placed; table && left; left &= left - 1) {
        int32_t margin;
        placement.subset = placed & ~(left & -left);
        TRY(cache_read(&prober->cache, table, index_of(&table->index, &placement), &margin,
                       &prober->error));
        *bounds =
            bounds_meet(*bounds, first_player_moves(ply) ? (struct bounds){-INT32_MAX, margin}
                                                         : (struct bounds){margin, INT32_MAX});
    }
    return MTB_OK;
}

struct tablebase tablebase_of(mtb_prober *prober)
{
    return (struct tablebase){find_probe_ply, probe_table, bound_by_previous_ply, prober};
}
