#include "query/probe/team.h"

#include <stdlib.h>

#include "base/os/os.h"
#include "base/os/threads.h"
#include "query/probe/prober.h"

enum {
    /* What a thread needs for the long game of 3x5, from the last ply that is shipped. */
    THREAD_MEMORY = 32 << 20,
    THREAD_EXTRAS = MTB_DEFAULT_CACHE + (4 << 20) /* its cache, fixed tables and stack */
};

uint64_t mtb_machine_memory(void)
{
    return machine_memory();
}

/* The other half is for the program around the library. */
void team_fit_machine(mtb_prober *prober)
{
    struct team *team = &prober->team;
    if (team->memory_is_set || team->budget > 0)
        return;
    team->budget = larger(machine_memory() / 2, 1);
    if (team->budget < team->memory)
        search_set_memory(&prober->search, team->budget);
}

static size_t count_threads(const struct team *team)
{
    if (!HAS_THREADS)
        return 1;
    if (team->threads > 0)
        return smaller(team->threads, MTB_MAX_THREADS);
    size_t fed = team->memory_is_set ? team->memory / THREAD_MEMORY
                                     : team->budget / (THREAD_MEMORY + THREAD_EXTRAS);
    return smaller(smaller(core_set_count(machine_core_set()), machine_core_quota()),
                   larger(fed, 1));
}

size_t team_size(mtb_prober *prober)
{
    struct team *team = &prober->team;
    if (team->size == 0) {
        team_fit_machine(prober);
        team->size = count_threads(team);
    }
    return team->at_work ? 1 : team->size;
}

/* What the caller has set is a total. The defaults grow with the threads, which would otherwise
 * starve on a large machine. */
static void give_share(const struct team *team, size_t sharers, mtb_prober *member)
{
    size_t memory = team->memory / sharers;
    if (!team->memory_is_set)
        memory = smaller(larger(memory, THREAD_MEMORY), team->budget / sharers);
    search_set_memory(&member->search, memory);
    member->team.budget = larger(team->budget, 1); /* so that a worker does not fit itself again */
    cache_clear(&member->cache);
    member->cache.limit = team->cache_is_set ? team->cache / sharers : team->cache;
}

void team_dismiss(mtb_prober *prober)
{
    struct team *team = &prober->team;
    if (team->workers) {
        for (size_t i = 0; i + 1 < team->size; i++)
            mtb_prober_free(team->workers[i]);
        free(team->workers);
        give_share(team, 1, prober);
    }
    team->workers = NULL;
    team->size = 0;
}

bool team_make_room(mtb_prober *prober, bool *has_forgotten)
{
    size_t size = prober->team.size;
    if (prober->team.workers && !prober->team.at_work) {
        team_dismiss(prober);
        prober->team.size = size / 2;
        return true;
    }
    if (*has_forgotten)
        return false;
    search_clear(&prober->search);
    cache_clear(&prober->cache);
    return *has_forgotten = true;
}

static bool make_workers(mtb_prober *prober)
{
    struct team *team = &prober->team;
    team->workers = calloc(team->size - 1, sizeof(mtb_prober *));
    if (!team->workers)
        return false;
    give_share(team, team->size, prober);
    for (size_t i = 0; i + 1 < team->size; i++) {
        if (mtb_prober_new(prober->tables, &team->workers[i]) != MTB_OK)
            return false;
        give_share(team, team->size, team->workers[i]);
    }
    return true;
}

bool team_gather(mtb_prober *prober)
{
    struct team *team = &prober->team;
    if (!team->workers && !make_workers(prober)) {
        team_dismiss(prober);
        return false;
    }
    for (size_t i = 0; i + 1 < team->size; i++) {
        mtb_prober *worker = team->workers[i];
        struct tablebase own = worker->search.options.tablebase;
        worker->search.options = prober->search.options;
        worker->search.options.tablebase = own;
        if (worker->may_search != prober->may_search)
            mtb_prober_set_search(worker, prober->may_search);
    }
    return true;
}
