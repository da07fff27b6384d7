/* Guesses at the cost of a question, by which the pool shares out its work. They read only what is
 * fixed in the prober during a job. */
#pragma once

#include "query/probe/tablebase.h"

/* About how many lookups it costs to search a position with that many empty cells. */
uint64_t search_cost(int empties);

/* The same for the margin or the winner of a position at that ply, which may be a lookup. */
uint64_t margin_cost(const mtb_prober *prober, mtb_board board, int ply, enum need need);

/* The same for the margins of all its moves. */
uint64_t moves_cost(const mtb_prober *prober, mtb_board board, int ply);

/* The same for its best move and final scores, which take a walk past the last table. */
uint64_t scores_cost(const mtb_prober *prober, mtb_board board, int ply);
