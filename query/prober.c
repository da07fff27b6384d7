#include "query/prober.h"

#include <stdlib.h>

enum {
    DEFAULT_CACHE = 4 << 20,
    DEFAULT_MEMORY = 256 << 20,
    DEFAULT_SECONDS = 60,
    FINAL_SCORE_SHARE = 256, /* few positions lie on perfect lines */
};

mtb_status mtb_prober_new(mtb_tables *tables, mtb_prober **prober)
{
    mtb_prober *made = *prober = calloc(1, sizeof *made);
    if (!made)
        return MTB_NO_MEMORY;
    made->tables = made->search.tables = tables;
    made->search.cache = &made->cache;
    made->search.error = &made->error;
    made->search.options = (struct search_options){
        .allowed = true, .vectors = vectors_available(), .time_limit = DEFAULT_SECONDS};
    mtb_prober_set_cache(made, DEFAULT_CACHE);
    mtb_prober_set_memory(made, DEFAULT_MEMORY);
    return MTB_OK;
}

void mtb_prober_free(mtb_prober *prober)
{
    if (!prober)
        return;
    cache_clear(&prober->cache);
    search_clear(&prober->search);
    memo_clear(&prober->final_scores);
    free(prober->grundy.values);
    free(prober);
}

const char *mtb_prober_error(const mtb_prober *prober)
{
    return prober->error.message;
}

void mtb_prober_set_cache(mtb_prober *prober, size_t bytes)
{
    cache_clear(&prober->cache);
    prober->cache.limit = bytes;
}

void mtb_prober_set_search(mtb_prober *prober, bool allowed)
{
    prober->search.options.allowed = allowed;
    memo_clear(&prober->final_scores); /* or earlier searches would answer for missing tables */
}

void mtb_prober_set_memory(mtb_prober *prober, size_t bytes)
{
    memo_clear(&prober->final_scores);
    prober->final_scores.limit = bytes / FINAL_SCORE_SHARE;
    search_set_memory(&prober->search, bytes - prober->final_scores.limit);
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
