#pragma once

#include <stdatomic.h>

#include "base/invariant.h"
#include "query/mtb.h"
#include "query/store/folders.h"

struct lazy_table {
    _Atomic(struct table *) table;
    atomic_size_t missing_in; /* how many folders there were when it was last looked for in vain */
};

/* The caller's tables, which every thread reads with no locks. Each is opened on first use, since
 * opening them all would cost more than a whole query, and is published with one atomic exchange.
 * From then on it stays, and holds the table of its place, until the caller closes them all. */
struct mtb_tables {
    struct table_folder *folders;
    size_t folder_count;
    bool maps;
    /* By rows, columns and ply. The stone table's are all 0. */
    struct lazy_table lazy[MTB_MAX_SIDE + 1][MTB_MAX_SIDE + 1][MTB_MAX_CELLS + 1];
};

static inline struct lazy_table *tables_lazy(mtb_tables *tables, struct table_id id)
{
    return &tables->lazy[id.board.rows][id.board.cols][id.ply];
}

mtb_status tables_load(mtb_tables *tables, struct table_id id, const struct table **table,
                       mtb_error *error);

/* Sets `table` to NULL, and succeeds, if there is none. */
static inline mtb_status tables_find(mtb_tables *tables, struct table_id id,
                                     const struct table **table, mtb_error *error)
{
    *table = atomic_load_explicit(&tables_lazy(tables, id)->table, memory_order_acquire);
    ASSERT(!*table || table_id_equal((*table)->header.id, id));
    return *table ? MTB_OK : tables_load(tables, id, table, error);
}

/* As tables_find, but a missing table is an error. */
mtb_status tables_require(mtb_tables *tables, struct table_id id, const struct table **table,
                          mtb_error *error);

mtb_status tables_refuse_missing(struct table_id id, mtb_error *error);
