/* Between search.c, which runs a question, and solve.c, which walks the game tree. */
#ifndef QUERY_SEARCH_SOLVE_H
#define QUERY_SEARCH_SOLVE_H

#include "query/search/search.h"

/* As search_window, once the horizon is set. */
int32_t solve(struct search *search, const struct node *node, int32_t alpha, int32_t beta);

/* Looks at the clock, and calls the progress callback when it is due. */
void search_poll(struct search *search);

/* These return 0 or NULL after setting search->status. */
uint64_t search_index(struct search *search, const struct node *node);
const struct endgame *search_endgame(struct search *search);
const struct pairing *search_pairing(struct search *search, int empties);

void search_out_of_memory(struct search *search);

#endif
