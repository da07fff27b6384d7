#include "query/probe/pass.h"

#include <stdlib.h>

#include "base/error.h"
#include "query/probe/pool.h"

enum {
    RUN_VALUES = 2 * MAX_BLOCK_LENGTH,
    VALUES_PER_LOOKUP = 32 /* that are decoded in the time of one */
};

struct pass_state {
    struct pass pass;
    _Atomic uint64_t hash;
};

static uint64_t values_in_runs(void *context, size_t runs)
{
    const struct pass *pass = context;
    return pass->counts ? smaller((uint64_t)runs * RUN_VALUES, pass->table->header.count) : 0;
}

static uint64_t cost_of_run(void *context, size_t item)
{
    const struct pass *pass = context;
    (void)item;
    return RUN_VALUES / VALUES_PER_LOOKUP * (1 + pass->visit_cost);
}

/* `room` is for its values, and may be NULL if there is no visit. */
static mtb_status read_run(struct pass_state *state, mtb_prober *worker, uint64_t first, void *room)
{
    const struct pass *pass = &state->pass;
    const struct table *table = pass->table;
    struct run_of_values run = {first, smaller(RUN_VALUES, table->header.count - first), room};
    uint64_t hash = 0;
    TRY(table_check_blocks(table, first >> table->block_shift,
                           divide_up(run.count, table->header.block_length), room, &hash,
                           &worker->error));
    state->hash += hash;
    return pass->visit ? pass->visit(pass->context, worker, run) : MTB_OK;
}

static mtb_status read_runs(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct pass_state *state = context;
    const struct pass *pass = &state->pass;
    size_t width = (size_t)pass->table->header.width;
    void *own = NULL;
    if (pass->visit && !pass->kept && !(own = malloc(RUN_VALUES * width)))
        return FAIL_MEMORY(&worker->error);
    mtb_status status = MTB_OK;
    for (uint64_t run = first; run < end && status == MTB_OK; run++)
        status = read_run(state, worker, run * RUN_VALUES,
                          pass->kept ? (char *)pass->kept + run * RUN_VALUES * width : own);
    free(own);
    return status;
}

mtb_status pass_run(struct progress *progress, struct pass pass)
{
    struct pass_state state = {pass};
    struct job job = {divide_up(pass.table->header.count, RUN_VALUES), &state, cost_of_run,
                      read_runs, .steps = values_in_runs};
    if (prober_is_cancelled(progress->prober))
        return progress_cancelled(progress);
    table_read_ahead(pass.table, true);
    mtb_status status = pool_run(progress, &job);
    table_read_ahead(pass.table, false);
    return status == MTB_OK ? table_check_hash(pass.table, state.hash, &progress->prober->error)
                            : status;
}
