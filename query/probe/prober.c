#include "query/probe/prober.h"

#include <stdlib.h>

#include "query/probe/tablebase.h"

/* ---- Workers ---- */

static void set_share(mtb_prober *member, const struct budget *budget, size_t threads)
{
    search_set_memory(&member->search, budget_memory(budget, threads));
    cache_clear(&member->cache);
    member->cache.limit = budget_cache(budget, threads);
}

/* The count of threads is then found anew. */
static void free_workers(mtb_prober *prober)
{
    ASSERT(!prober->in_job);
    if (prober->workers) {
        for (size_t i = 0; i + 1 < prober->threads; i++)
            mtb_prober_free(prober->workers[i]);
        free(prober->workers);
        set_share(prober, &prober->budget, 1);
    }
    prober->workers = NULL;
    prober->threads = 0;
}

static bool make_workers(mtb_prober *prober)
{
    prober->workers = calloc(prober->threads - 1, sizeof(mtb_prober *));
    if (!prober->workers)
        return false;
    set_share(prober, &prober->budget, prober->threads);
    for (size_t i = 0; i + 1 < prober->threads; i++) {
        if (mtb_prober_new(prober->tables, &prober->workers[i]) != MTB_OK)
            return false;
        set_share(prober->workers[i], &prober->budget, prober->threads);
        prober->workers[i]->budget.memory_is_set = true;
    }
    return true;
}

size_t prober_threads(mtb_prober *prober)
{
    if (prober->threads == 0) {
        prober_fit_machine(prober);
        prober->threads = budget_threads(&prober->budget);
    }
    return prober->in_job ? 1 : prober->threads;
}

bool prober_ready_workers(mtb_prober *prober)
{
    if (!prober->workers && !make_workers(prober)) {
        free_workers(prober);
        return false;
    }
    for (size_t i = 0; i + 1 < prober->threads; i++) {
        mtb_prober *worker = prober->workers[i];
        ASSERT(!worker->workers);
        worker->limits = prober->limits;
        worker->search.vectors = prober->search.vectors;
        if (worker->may_search != prober->may_search)
            mtb_prober_set_search(worker, prober->may_search);
    }
    return true;
}

void prober_fit_machine(mtb_prober *prober)
{
    if (budget_find_ceiling(&prober->budget))
        set_share(prober, &prober->budget, 1);
}

void prober_drop_memory(mtb_prober *prober)
{
    if (!prober->in_job)
        free_workers(prober);
    search_clear(&prober->search);
    cache_clear(&prober->cache);
}

/* ---- Questions ---- */

struct question prober_question(mtb_prober *prober, const mtb_position *position)
{
    return (struct question){position, .tablebase = &prober->tablebase, .wants_early_bounds = true,
                             .watch = progress_watch_search, .context = prober};
}

void prober_begin(mtb_prober *prober, const struct question *question, double started)
{
    if (started != prober->stopwatch.started)
        prober->stopwatch =
            (struct stopwatch){started, .next_report = prober->limits.report_seconds};
    prober->search_has_progress = true;
    search_begin(&prober->search, question);
    if (prober_is_cancelled(prober))
        search_poll(&prober->search);
}

/* ---- The functions of mtb.h ---- */

const char *mtb_version(void)
{
    return MTB_VERSION;
}

mtb_status mtb_prober_new(mtb_tables *tables, mtb_prober **prober)
{
    mtb_prober *made = *prober = calloc(1, sizeof *made);
    if (!made)
        return MTB_NO_MEMORY;
    made->tables = tables;
    made->may_search = true;
    search_init(&made->search, MTB_DEFAULT_MEMORY, &made->error);
    made->tablebase = tablebase_of(made);
    made->limits = (struct limits){MTB_DEFAULT_SECONDS, 0.1, &made->cancelled};
    made->budget = (struct budget){.threads = 1, .memory = MTB_DEFAULT_MEMORY};
    set_share(made, &made->budget, 1);
    made->threads = 1;
    return MTB_OK;
}

void mtb_prober_free(mtb_prober *prober)
{
    if (!prober)
        return;
    free_workers(prober);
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
    prober->budget.cache = bytes;
    prober->budget.cache_is_set = true;
    free_workers(prober);
    set_share(prober, &prober->budget, 1);
}

void mtb_prober_set_search(mtb_prober *prober, bool allowed)
{
    prober->may_search = allowed;
    /* Or earlier searches would answer for missing tables. */
    tt_clear(&prober->search.final_scores);
    prober->even_start.board = (mtb_board){0, 0};
}

void mtb_prober_set_memory(mtb_prober *prober, size_t bytes)
{
    prober->budget.memory = bytes;
    prober->budget.memory_is_set = true;
    free_workers(prober);
    set_share(prober, &prober->budget, 1);
}

void mtb_prober_set_threads(mtb_prober *prober, unsigned threads)
{
    free_workers(prober);
    prober->budget.threads = threads;
}

void mtb_prober_set_time_limit(mtb_prober *prober, double seconds)
{
    prober->limits.time_limit = seconds;
}

void mtb_prober_set_progress(mtb_prober *prober, mtb_progress_fn *progress, void *context)
{
    prober->callback = (struct listener){progress, context};
}

const mtb_progress *mtb_prober_progress(const mtb_prober *prober)
{
    return prober->search_has_progress ? &prober->search.progress : &prober->last_call;
}

void mtb_prober_cancel(mtb_prober *prober)
{
    prober->cancelled = true;
}

void mtb_prober_resume(mtb_prober *prober)
{
    prober->cancelled = false;
}
