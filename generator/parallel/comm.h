/* The communicator: the processes that share a run. mtb-gen links solo.c and mtb-gen-mpi links
 * mpi.c: this is the only difference between them. Every rank must make the same calls in the same
 * order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/types.h"

struct comm {
    const char *program;
    int rank, size;
    int on_this_host; /* ranks that share this one's memory and cores */
    int host_cores;   /* that any of those may run on; 0 for a process alone */
};

/* Rank 0 prints for all the ranks, and names and renames the run's files. */
static inline bool comm_is_root(const struct comm *comm)
{
    return comm->rank == 0;
}

bool comm_start(struct comm *comm, int *argc, char ***argv);
void comm_stop(void);

/* Gives every rank the status and message of the lowest rank that failed. */
mtb_status comm_first_failure(const struct comm *comm, mtb_status status, mtb_error *error);

/* The same, in a form that shows static analysis that a failure stays a failure. */
static inline mtb_status comm_agree(const struct comm *comm, mtb_status status, mtb_error *error)
{
    mtb_status first = comm_first_failure(comm, status, error);
    return first == MTB_OK ? status : first;
}

uint64_t comm_sum(uint64_t value); /* modulo 2^64 */
uint64_t comm_max(uint64_t value);
uint64_t comm_sum_before(const struct comm *comm, uint64_t value); /* of the lower ranks */
void comm_sum_each(int32_t *values, size_t count);

/* Rows that one rank wants from the memory of the others. */
struct row_request {
    const int *counts;       /* by rank */
    const uint64_t *offsets; /* in bytes from that rank's `memory`; rank 0's rows first */
    size_t row_bytes;
    const void *memory; /* this rank's, for the others to read */
    void *rows;         /* receives them, in the order asked */
};

mtb_status comm_fetch(const struct comm *comm, const struct row_request *request, mtb_error *error);
