#pragma once

#include "query/probe/prober.h"
#include "query/store/reading.h"

/* Whether the prober reads the ply, if that has a table, or else works its margins out. */
static inline bool reads_ply(const mtb_prober *prober, mtb_board board, int ply, enum need need)
{
    return reading_pays(board, ply, need) || !prober->may_search;
}

/* The prober's tables, as its search sees them. */
struct tablebase tablebase_of(mtb_prober *prober);

/* The table of a ply that exists. If there is none, the failure says which ply that is. */
mtb_status require_ply(mtb_prober *prober, mtb_board board, int ply, const struct table **table);
