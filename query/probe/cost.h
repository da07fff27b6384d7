/* Guesses at the cost of a question, by which the pool shares out its work. */
#pragma once

#include "query/store/tables.h"

/* About how many lookups the margin of a position at that ply costs. */
uint64_t margin_cost(mtb_tables *tables, mtb_board board, int ply);

/* The same for the margins of all its moves. */
uint64_t moves_cost(mtb_tables *tables, mtb_board board, int ply);

/* The same for its best move and final scores, which take a walk past the last table. */
uint64_t scores_cost(mtb_tables *tables, mtb_board board, int ply);
