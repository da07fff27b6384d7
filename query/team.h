/* A prober's threads. Each has a prober of its own, with a share of the memory: the lead is the one
 * that the caller holds, and the rest are its helpers. */
#ifndef QUERY_TEAM_H
#define QUERY_TEAM_H

#include "query/mtb.h"

struct team {
    unsigned threads; /* as the caller set it: 0 is every core */
    size_t memory, cache;
    bool memory_is_set, cache_is_set;

    size_t size;          /* with the lead; 0 until it is needed, since it takes system calls */
    mtb_prober **helpers; /* NULL until they are needed. Till then the lead has all the memory. */
    bool at_work;
};

/* How many threads the next job can have. */
size_t team_size(mtb_prober *lead);

/* Makes the helpers, if they are not made yet, and gives them the lead's settings. */
mtb_status team_gather(mtb_prober *lead);

/* Frees the helpers. */
void team_dismiss(mtb_prober *lead);

#endif
