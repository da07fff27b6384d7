#include "query/probe/budget.h"

#include "base/arithmetic.h"
#include "base/os/os.h"
#include "base/os/threads.h"

enum {
    /* What a thread needs for the long game of 3x5, from the last ply that is shipped. */
    THREAD_MEMORY = 32 << 20,
    THREAD_EXTRAS = 10 << 20, /* its fixed tables and stack */
    CACHE_SHARE = 4,
};

uint64_t mtb_machine_memory(void)
{
    return machine_memory();
}

bool budget_find_ceiling(struct budget *budget)
{
    if (budget->memory_is_set || budget->ceiling > 0)
        return false;
    budget->ceiling = larger(machine_memory() / 2, 1); /* the rest is for the program around us */
    return budget->ceiling < budget->memory;
}

size_t budget_threads(const struct budget *budget)
{
    if (!HAS_THREADS)
        return 1;
    if (budget->threads > 0)
        return smaller(budget->threads, MTB_MAX_THREADS);
    size_t fed = budget->memory_is_set ? budget->memory / THREAD_MEMORY
                                       : budget->ceiling / (THREAD_MEMORY + THREAD_EXTRAS);
    return smaller(smaller(core_set_count(machine_core_set()), machine_core_quota()),
                   larger(fed, 1));
}

static size_t thread_share(const struct budget *budget, size_t threads)
{
    size_t share = budget->memory / threads;
    if (budget->memory_is_set)
        return share;
    share = larger(share, THREAD_MEMORY);
    return budget->ceiling > 0 ? smaller(share, budget->ceiling / threads) : share;
}

size_t budget_cache(const struct budget *budget, size_t threads)
{
    return budget->cache_is_set
               ? budget->cache / threads
               : smaller(thread_share(budget, threads) / CACHE_SHARE, MTB_DEFAULT_CACHE);
}

size_t budget_memory(const struct budget *budget, size_t threads)
{
    return thread_share(budget, threads) -
           (budget->cache_is_set ? 0 : budget_cache(budget, threads));
}
