#include "query/probe/shared_tt.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/random.h"

enum {
    SHARED_ENTRIES = 1 << 16
};

struct shared_tt {
    struct shared_store store;
    struct shared_entry {
        atomic_bool in_use;
        uint64_t key; /* 0 if it is empty */
        struct bounds bounds;
    } entries[SHARED_ENTRIES];
};

/* Returns `known` together with what is stored of the position. If `keep`, that is stored in
 * turn. */
static struct bounds shared_tt_meet(struct shared_store *store, int ply, uint64_t index,
                                    struct bounds known, bool keep)
{
    uint64_t key = index << 8 | (uint64_t)(ply + 1);
    struct shared_entry *entry =
        &((struct shared_tt *)store)->entries[scramble(key) % SHARED_ENTRIES];
    if (atomic_exchange_explicit(&entry->in_use, true, memory_order_acquire))
        return known;
    if (entry->key == key)
        known = bounds_meet(known, entry->bounds);
    if (keep) {
        entry->key = key;
        entry->bounds = known;
    }
    atomic_store_explicit(&entry->in_use, false, memory_order_release);
    return known;
}

static struct bounds shared_tt_probe(struct shared_store *store, int ply, uint64_t index)
{
    return shared_tt_meet(store, ply, index, NO_BOUNDS, false);
}

static mtb_status shared_tt_store(struct shared_store *store, int ply, uint64_t index,
                                  struct bounds known, mtb_error *error)
{
    (void)error, (void)shared_tt_meet(store, ply, index, known, true);
    return MTB_OK;
}

struct shared_store *shared_tt_new(mtb_board board)
{
    struct shared_tt *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    table->store = (struct shared_store){board_cells(board) - SHARED_TT_EMPTIES, false,
                                         shared_tt_probe, shared_tt_store, NULL};
    return &table->store;
}
