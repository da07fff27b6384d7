/* The child rows of a batch of shapes. Neighbouring shapes have children all over the next ply, so
 * a rank finds the rows that it holds, and fetches the others in bulk, each once a batch. */
#pragma once

#include "generator/parallel/pages.h"
#include "generator/parallel/partition.h"
#include "generator/retrograde/kernel.h"
#include "generator/run.h"

struct batch {
    const struct kernel_ply *ply;
    const struct partition *child_partition;
    size_t capacity;       /* shapes */
    const void **children; /* for each shape, the rows that the kernel takes */

    uint64_t *places; /* of those rows, among the ranks */
    /* The rows to fetch: as they were met, and then as a request. */
    struct wanted_row *wanted;
    uint64_t *offsets;
    int *counts;
    struct pages fetched;
};

/* The most shapes in a batch, and the memory that it touches. */
size_t batch_capacity(const struct partition *child_partition, int threads);
uint64_t batch_memory(const struct partition *child_partition, int threads);

mtb_status batch_init(struct batch *batch, const struct kernel_ply *ply,
                      const struct partition *child_partition, int threads, mtb_error *error);
void batch_free(struct batch *batch);

/* Sets `children` for `count` shapes, as seen by a rank that holds `share` (NULL if only counting),
 * and returns how many rows it must fetch. */
size_t batch_locate(struct batch *batch, int rank, const uint8_t *share, uint64_t first,
                    size_t count);

/* Fetches the rows that batch_locate listed. Every rank calls it. */
mtb_status batch_fetch(struct batch *batch, struct run *run, const uint8_t *share);
