/* Writes one table, a round at a time. Threads compress a span's blocks, the ranks prefix-sum their
 * sizes, and each writes its blocks and directory entries at their final offsets. The header goes
 * last. Every rank makes every call. */
#pragma once

#include "generator/parallel/partition.h"
#include "generator/run.h"

struct writer;

mtb_status writer_open(struct run *run, const struct partition *partition, struct writer **writer);

/* `values` are the span's, which may be empty. */
mtb_status writer_add(struct writer *writer, struct span span, const void *values);

/* Frees the writer, which may be NULL. If `status` is MTB_OK the table is put in place, and
 * otherwise it is removed. Returns the outcome. */
mtb_status writer_close(struct writer *writer, mtb_status status);

/* The memory that a writer touches. */
uint64_t writer_memory(const struct partition *partition, int threads);

/* A table's size on disk, from measured ratios and a little above them. */
uint64_t writer_disk(const struct header *header);
