/* The questions that a search can be asked. Each chooses its windows, and pvs.c does the rest. */
#pragma once

#include "query/search/search.h"

/* The node's value for its mover, clamped to [alpha, beta]. Check search->status afterwards. */
int32_t search_window(struct search *search, const struct node *node, int32_t alpha, int32_t beta);

/* The margin of the position given to search_begin. */
mtb_status search_root(struct search *search, int32_t *margin);

/* Who wins from the node if the second player has that many points more: 1 for the first player, -1
 * for the second, 0 for a draw. Check search->status afterwards. */
int search_winner(struct search *search, const struct node *node, int32_t handicap);
