#include "query/probe/prober.h"

#include <stdlib.h>

#include "base/error.h"

/* A probe of a table that is too large for the cache decodes a block, which takes longer than
 * solving the last few plies outright. The position that was asked about is still read from its
 * table. */
static bool search_is_quicker(const mtb_prober *prober, mtb_board board, int ply)
{
    enum {
        QUICK_EMPTIES = 6,
        LARGE_CELLS = 12
    };
    int cells = board_cells(board);
    return prober->may_search && cells >= LARGE_CELLS && cells - ply <= QUICK_EMPTIES &&
           ply > prober->search.root.ply;
}

/* Looks no further than the first table, so a damaged file is an error only once it is needed. */
static mtb_status find_probe_ply(void *context, mtb_board board, int from, int *ply)
{
    mtb_prober *prober = context;
    for (*ply = from; *ply <= board_cells(board) && !search_is_quicker(prober, board, *ply);
         ++*ply) {
        TRY(tables_find(prober->tables, ply_id(board, *ply), &prober->probed, &prober->error));
        if (prober->probed)
            return MTB_OK;
        if (!prober->may_search)
            return tables_refuse_missing(ply_id(board, *ply), &prober->error);
    }
    *ply = NO_PROBE_PLY;
    team_fit_machine(prober);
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
static mtb_status bound_by_last_ply(void *context, const mtb_position *position,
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

mtb_status mtb_prober_new(mtb_tables *tables, mtb_prober **prober)
{
    mtb_prober *made = *prober = calloc(1, sizeof *made);
    if (!made)
        return MTB_NO_MEMORY;
    made->tables = tables;
    made->may_search = true;
    search_init(&made->search, MTB_DEFAULT_MEMORY, &made->error);
    made->search.options.tablebase =
        (struct tablebase){find_probe_ply, probe_table, bound_by_last_ply, made};
    made->search.options.cancelled = &made->cancelled;
    made->search.options.time_limit = MTB_DEFAULT_SECONDS;
    made->cache.limit = MTB_DEFAULT_CACHE;
    made->team = (struct team){
        .threads = 1, .memory = MTB_DEFAULT_MEMORY, .cache = MTB_DEFAULT_CACHE, .size = 1};
    return MTB_OK;
}

void mtb_prober_free(mtb_prober *prober)
{
    if (!prober)
        return;
    team_dismiss(prober);
    cache_clear(&prober->cache);
    search_clear(&prober->search);
    free(prober->grundy.values);
    free(prober);
}

const char *mtb_prober_error(const mtb_prober *prober)
{
    return prober->error.message;
}

void mtb_prober_set_cache(mtb_prober *prober, size_t bytes)
{
    prober->team.cache = bytes;
    prober->team.cache_is_set = true;
    team_dismiss(prober);
    cache_clear(&prober->cache);
    prober->cache.limit = bytes;
}

void mtb_prober_set_search(mtb_prober *prober, bool allowed)
{
    prober->may_search = allowed;
    /* Or earlier searches would answer for missing tables. */
    tt_clear(&prober->search.final_scores);
}

void mtb_prober_set_memory(mtb_prober *prober, size_t bytes)
{
    prober->team.memory = bytes;
    prober->team.memory_is_set = true;
    team_dismiss(prober);
    search_set_memory(&prober->search, bytes);
}

void mtb_prober_set_threads(mtb_prober *prober, unsigned threads)
{
    team_dismiss(prober);
    prober->team.threads = threads;
}

void mtb_prober_set_time_limit(mtb_prober *prober, double seconds)
{
    prober->search.options.time_limit = seconds;
}

void mtb_prober_set_progress(mtb_prober *prober, mtb_progress_fn *progress, void *context)
{
    prober->search.options.progress = progress;
    prober->search.options.progress_context = context;
}

const mtb_progress *mtb_prober_progress(const mtb_prober *prober)
{
    return &prober->search.progress;
}

void mtb_prober_cancel(mtb_prober *prober)
{
    prober->cancelled = true;
}

void mtb_prober_resume(mtb_prober *prober)
{
    prober->cancelled = false;
}
