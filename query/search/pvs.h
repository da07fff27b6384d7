#pragma once

#include "query/search/search.h"

/* The node's value for its mover, clamped to [alpha, beta]. The search's probe ply must be set.
 * After a failure, which is left in search->status, the value means nothing. */
int32_t pvs(struct search *search, const struct node *node, int32_t alpha, int32_t beta);
