/* The journal of a search: a text file that is only ever added to. Each line is a position, a
 * lower and an upper bound on its margin, and a checksum of those. See SPEC.md. */
#pragma once

#include <stdio.h>

#include "generator/forward/bounds.h"
#include "generator/run.h"

struct journal {
    struct path path;
    FILE *file;
    int last_ply; /* of the positions that it keeps */
    uint64_t facts_read;
    double next_sync;
};

/* Fills the table of bounds from the journals of all ranks, and then appends each new bound to this
 * rank's. A damaged line is announced and skipped: it only costs time. Every rank calls it, and
 * closes the journal even if this fails. */
mtb_status journal_open(struct journal *journal, struct run *run, struct bounds_table *proved);

/* The disk that this run's journals already take. */
uint64_t journal_bytes(const struct run *run);

/* After a second proof: holds the first one's journals to the table of bounds. */
mtb_status journal_compare(struct run *run, struct bounds_table *proved);

/* Returns `status`, or a new failure if that was MTB_OK. A contradiction is put down to the
 * journal, if anything came from it. */
mtb_status journal_close(struct journal *journal, mtb_status status, mtb_error *error);
