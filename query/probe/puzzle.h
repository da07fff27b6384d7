/* Whether one position is a puzzle. mtb.h has the terms. */
#pragma once

#include "query/probe/prober.h"

/* The puzzle has its position, which is legal, and its handicap, which leaves the winner open. This
 * fills in the rest, or else leaves it with no solution. */
mtb_status puzzle_examine(mtb_prober *prober, bool only_hard, mtb_puzzle *puzzle);
