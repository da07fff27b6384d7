#pragma once

#include "query/probe/prober.h"

/* The prober's tables, as its search sees them. */
struct tablebase tablebase_of(mtb_prober *prober);

/* The table of a ply that exists. If there is none, the failure says which ply that is. */
mtb_status require_ply(mtb_prober *prober, mtb_board board, int ply, const struct table **table);
