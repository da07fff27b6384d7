#pragma once

#include "query/probe/prober.h"

/* The prober's tables, as its search sees them. */
struct tablebase tablebase_of(mtb_prober *prober);
