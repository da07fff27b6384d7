/* The processes that share a run. mtb-gen links solo.c and mtb-gen-mpi links mpi.c: this is the
 * only difference between them. Every rank must make the same calls in the same order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/types.h"

struct team {
    const char *program;
    int rank, size;
    int on_this_host; /* ranks that share this one's memory and cores */
    int host_cores;   /* that any of those may run on; 0 for a process alone */
};

/* Rank 0 speaks for the team, and names and renames its files. */
static inline bool team_leads(const struct team *team)
{
    return team->rank == 0;
}

bool team_start(struct team *team, int *argc, char ***argv);
void team_stop(void);

/* Gives every rank the status and message of the lowest rank that failed. */
mtb_status team_first_failure(const struct team *team, mtb_status status, mtb_error *error);

/* The same, in a form that shows static analysis that a failure stays a failure. */
static inline mtb_status team_agree(const struct team *team, mtb_status status, mtb_error *error)
{
    mtb_status first = team_first_failure(team, status, error);
    return first == MTB_OK ? status : first;
}

uint64_t team_sum(uint64_t value); /* modulo 2^64 */
uint64_t team_max(uint64_t value);
uint64_t team_sum_before(const struct team *team, uint64_t value); /* of the lower ranks */
void team_sum_each(int32_t *values, size_t count);

/* Rows that one rank wants from the memory of the others. */
struct row_request {
    const int *counts;       /* by rank */
    const uint64_t *offsets; /* in bytes from that rank's `memory`; rank 0's rows first */
    size_t row_bytes;
    const void *memory; /* this rank's, for the others to read */
    void *rows;         /* receives them, in the order asked */
};

mtb_status team_fetch(const struct team *team, const struct row_request *request, mtb_error *error);
