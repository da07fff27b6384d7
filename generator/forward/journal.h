/* The journal of a search: a text file that is only ever added to. Each line is a position, a
 * lower and an upper bound on its margin, and a checksum of those. See SPEC.md. */
#ifndef GENERATOR_FORWARD_JOURNAL_H
#define GENERATOR_FORWARD_JOURNAL_H

#include "generator/run.h"
#include "query/search/node.h"

struct journal {
    struct path path;
    FILE *file;
    double next_sync;
};

typedef mtb_status journal_entry_fn(void *context, const mtb_position *position,
                                    struct bounds bounds, mtb_error *error);

/* Reads the journals of all ranks. A damaged line is announced and skipped: it only costs time. */
mtb_status journal_replay(struct run *run, journal_entry_fn *visit, void *context);

/* Opens this rank's journal. */
mtb_status journal_open(struct journal *journal, struct run *run);

/* One thread at a time. */
mtb_status journal_add(struct journal *journal, const mtb_position *position, struct bounds bounds,
                       mtb_error *error);

/* Returns `status`, or a new failure if that was MTB_OK. */
mtb_status journal_close(struct journal *journal, mtb_status status, mtb_error *error);

#endif
