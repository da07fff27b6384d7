/* A prober's threads, and the memory that they share out. Each has a prober of its own: the prober
 * is the one that the caller holds, and the rest are its workers. */
#pragma once

#include "query/mtb.h"

struct team {
    unsigned threads; /* as the caller set it: 0 is every core */
    size_t memory, cache;
    bool memory_is_set, cache_is_set;

    /* These take system calls, so each is 0 until it is needed. */
    size_t size;     /* with the prober */
    uint64_t budget; /* the most that the defaults may take of the machine's memory */

    mtb_prober **workers; /* NULL until they are needed. Till then the prober has all the memory. */
    bool at_work;
};

/* How many threads the next job can have. */
size_t team_size(mtb_prober *prober);

/* Holds the default memory to what the machine allows. A search calls it before it takes any. */
void team_fit_machine(mtb_prober *prober);

/* Makes the workers, if they are not made yet, and gives them the prober's settings. False when out
 * of memory. */
bool team_gather(mtb_prober *prober);

/* Frees the workers. */
void team_dismiss(mtb_prober *prober);

/* After a failed allocation: gives back memory, by halving the threads or else, once, by forgetting
 * all that is only kept for speed. False if there is no more to give. */
bool team_make_room(mtb_prober *prober, bool *has_forgotten);

/* Returns the call's status, after trying it again for as long as room can be made. */
#define RETURN_MAKING_ROOM(prober, call)                                                           \
    for (bool has_forgotten = false;;) {                                                           \
        mtb_status tried = (call);                                                                 \
        if (tried != MTB_NO_MEMORY || !team_make_room(prober, &has_forgotten))                     \
            return tried;                                                                          \
    }
