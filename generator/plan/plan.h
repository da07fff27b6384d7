/* What a run will do with each ply, and what that will take. */
#pragma once

#include "generator/parallel/partition.h"
#include "generator/run.h"

enum source {
    SKIP,  /* nothing needs this ply's values */
    SOLVE, /* by the kernel */
    LOAD,  /* from its table */
    SEARCH
};

struct step {
    enum source source;
    bool write;
    bool keep; /* in memory, to back up the ply before */
};

struct needs {
    uint64_t positions;
    uint64_t memory; /* the peak of one rank */
    uint64_t disk;
    uint64_t journal; /* the part of that which is a search's journal */
};

struct plan {
    struct step steps[MTB_MAX_CELLS + 1];
    struct needs needs;
};

/* `sound` says which plies have a table that can be kept. */
struct plan plan_make(const struct options *options, const bool *sound);

struct partition plan_partition(const struct options *options, int ply);

/* The bytes that all ranks will fetch, from a sample of the batches. */
mtb_status plan_traffic(const struct options *options, const struct plan *plan, uint64_t *bytes,
                        mtb_error *error);

/* Fails with MTB_NO_MEMORY or MTB_NO_SPACE, and what the run would need, if it cannot fit. What is
 * already in the journal, or will be cleared, is taken off the disk needed. */
mtb_status needs_check(struct run *run, struct needs needs);

/* The answer to --dry-run. */
void needs_print(struct run *run, struct needs needs, uint64_t traffic);

/* What the program holds before it allocates: its code, and each thread's stack. */
static inline uint64_t process_bytes(const struct options *options)
{
    return (2650 << 10) + (uint64_t)options->threads * (14 << 10);
}
