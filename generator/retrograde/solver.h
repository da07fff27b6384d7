/* Solves one ply a span at a time, on all threads. Every rank makes every call. */
#pragma once

#include "generator/retrograde/batch.h"

/* This rank's buffers of a ply. */
struct share {
    struct partition partition;
    struct pages memory;
};

struct solver {
    struct run *run;
    const struct partition *partition;
    const struct share *children; /* the next ply; not used by a direct ply */
    struct kernel_ply ply;
    struct batch batch;
    struct pages scratch;
};

/* Free it even if this fails. */
mtb_status solver_init(struct solver *solver, struct run *run, const struct partition *partition,
                       const struct share *children);
void solver_free(struct solver *solver);

/* `values` is where the span's first value goes, in a buffer. */
mtb_status solver_fill(struct solver *solver, struct span span, uint8_t *values);
