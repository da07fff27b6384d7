#pragma once

#include <stdatomic.h>

#include "query/search/shared.h"

/* Hears of each bound on a margin that is new. Threads may call it at the same time. */
typedef mtb_status bounds_listener(void *context, const struct ply_index *index, uint64_t position,
                                   struct bounds bounds, mtb_error *error);

/* What is proved of every position of the first plies, by index. It is the shared store of the
 * generator's searches. A rank owns one, and all its threads read and write it with no locks.
 * Bounds only ever narrow, and none is lost. */
struct bounds_table {
    struct shared_store store;
    struct ply_bounds {
        struct ply_index index;
        _Atomic(uint64_t) *bounds;
        atomic_bool *busy;
    } plies[MTB_MAX_CELLS + 1];
    bounds_listener *listener; /* or NULL */
    void *context;
};

enum {
    BOUNDS_POSITION_BYTES = sizeof(uint64_t) + sizeof(atomic_bool)
};

/* False when out of memory. Free it even then. */
bool bounds_table_init(struct bounds_table *proved, mtb_board board, int last_ply);
void bounds_table_free(struct bounds_table *proved);

/* Bounds on a position's margin. */
struct bounds bounds_find(const struct bounds_table *proved, int ply, uint64_t position);

/* Adds to what is known. Bounds that contradict it fail with MTB_CORRUPT. */
mtb_status bounds_record(struct bounds_table *proved, int ply, uint64_t position,
                         struct bounds bounds, mtb_error *error);
