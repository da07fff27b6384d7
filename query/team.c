#include "query/team.h"

#include <stdlib.h>

#include "format/base/error.h"
#include "format/system/system.h"
#include "format/system/threads.h"
#include "query/prober.h"

enum {
    /* What a thread needs for the long game of 3x5, from the last ply that is shipped. */
    THREAD_MEMORY = 32 << 20
};

static size_t count_threads(const struct team *team)
{
    if (!HAS_THREADS)
        return 1;
    if (team->threads > 0)
        return smaller(team->threads, MTB_MAX_THREADS);
    size_t fed = team->memory_is_set ? larger(team->memory / THREAD_MEMORY, 1) : MTB_MAX_THREADS;
    return smaller(smaller(core_set_count(machine_core_set()), machine_core_quota()), fed);
}

size_t team_size(mtb_prober *lead)
{
    struct team *team = &lead->team;
    if (team->size == 0)
        team->size = count_threads(team);
    return team->at_work ? 1 : team->size;
}

/* What the caller has set is a total. The defaults grow with the threads, which would otherwise
 * starve on a large machine. */
static void give_share(const struct team *team, size_t sharers, mtb_prober *member)
{
    size_t memory = team->memory / sharers;
    search_set_memory(&member->search,
                      team->memory_is_set ? memory : larger(memory, THREAD_MEMORY));
    cache_clear(&member->cache);
    member->cache.limit = team->cache_is_set ? team->cache / sharers : team->cache;
}

void team_dismiss(mtb_prober *lead)
{
    struct team *team = &lead->team;
    if (team->helpers) {
        for (size_t i = 0; i + 1 < team->size; i++)
            mtb_prober_free(team->helpers[i]);
        free(team->helpers);
        give_share(team, 1, lead);
    }
    team->helpers = NULL;
    team->size = 0;
}

static bool hire_helpers(mtb_prober *lead)
{
    struct team *team = &lead->team;
    team->helpers = calloc(team->size - 1, sizeof(mtb_prober *));
    if (!team->helpers)
        return false;
    give_share(team, team->size, lead);
    for (size_t i = 0; i + 1 < team->size; i++) {
        if (mtb_prober_new(lead->tables, &team->helpers[i]) != MTB_OK)
            return false;
        give_share(team, team->size, team->helpers[i]);
    }
    return true;
}

mtb_status team_gather(mtb_prober *lead)
{
    struct team *team = &lead->team;
    if (!team->helpers && !hire_helpers(lead)) {
        team_dismiss(lead);
        return FAIL_MEMORY(&lead->error);
    }
    for (size_t i = 0; i + 1 < team->size; i++) {
        mtb_prober *helper = team->helpers[i];
        struct horizon own = helper->search.options.horizon;
        helper->search.options = lead->search.options;
        helper->search.options.horizon = own;
        if (helper->may_search != lead->may_search)
            mtb_prober_set_search(helper, lead->may_search);
    }
    return MTB_OK;
}
