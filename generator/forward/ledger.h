/* The generator's ledger: what is proved of every position of the first plies, shared by all
 * threads, and journalled. */
#ifndef GENERATOR_FORWARD_LEDGER_H
#define GENERATOR_FORWARD_LEDGER_H

#include <stdatomic.h>

#include "generator/forward/journal.h"
#include "query/search/search.h"

struct book_page {
    struct ply_index index;
    _Atomic(uint64_t) *bounds;
    atomic_bool *claimed;
};

struct book {
    struct ledger ledger; /* first, so that the search's calls can find the book */
    struct journal journal;
    int max_journal_ply;
    struct bounds possible; /* on this board; a journal line may not go past them */
    struct book_page pages[MTB_MAX_CELLS + 1];
};

uint64_t book_memory(const struct options *options);

/* Starts from what the folder's journals hold. Close it even if this fails. Every rank calls it. */
mtb_status book_open(struct book *book, struct run *run);

/* Returns `status`, or a new failure if that was MTB_OK. */
mtb_status book_close(struct book *book, mtb_status status, mtb_error *error);

#endif
