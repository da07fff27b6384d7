/* What is proved of every position of the first plies, for threads that search together. Up to its
 * last ply it takes the place of each thread's transposition table. */
#pragma once

#include <stdatomic.h>

#include "format/index.h"
#include "query/search/node.h"

/* Hears of each bound on a margin that is new. Threads may call it at the same time. */
typedef mtb_status ledger_listener(void *context, const struct ply_index *index, uint64_t position,
                                   struct bounds bounds, mtb_error *error);

struct ledger {
    int last_ply;
    struct ledger_page {
        struct ply_index index;
        _Atomic(uint64_t) *bounds;
        atomic_bool *claimed;
    } pages[MTB_MAX_CELLS + 1];
    ledger_listener *listener; /* or NULL */
    void *context;
};

enum {
    LEDGER_POSITION_BYTES = sizeof(uint64_t) + sizeof(atomic_bool)
};

/* False when out of memory. Free it even then. */
bool ledger_init(struct ledger *ledger, mtb_board board, int last_ply);
void ledger_free(struct ledger *ledger);

/* Bounds on a position's margin. */
struct bounds ledger_find(const struct ledger *ledger, int ply, uint64_t position);

/* Adds to what is known. Bounds that contradict it fail with MTB_CORRUPT. */
mtb_status ledger_record(struct ledger *ledger, int ply, uint64_t position, struct bounds bounds,
                         mtb_error *error);

/* A claim tells other threads to try the position's siblings first. False if it is taken. */
bool ledger_claim(struct ledger *ledger, int ply, uint64_t position);
void ledger_release(struct ledger *ledger, int ply, uint64_t position);
