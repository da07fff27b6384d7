#include "query/probe/cost.h"

/* The search takes about four times as long for each cell that is empty. */
uint64_t margin_cost(mtb_tables *tables, mtb_board board, int ply)
{
    const struct table *table;
    (void)tables_find(tables, ply_id(board, ply), &table, NULL); /* the work will meet any fault */
    return table ? 1 : 1 + (UINT64_C(1) << 2 * (board_cells(board) - ply)) / 32;
}

uint64_t moves_cost(mtb_tables *tables, mtb_board board, int ply)
{
    uint64_t empties = (uint64_t)(board_cells(board) - ply);
    return empties ? empties * empties * margin_cost(tables, board, ply + 1) : 1;
}

uint64_t scores_cost(mtb_tables *tables, mtb_board board, int ply)
{
    uint64_t cost = 1;
    while (ply < board_cells(board))
        cost += moves_cost(tables, board, ply++);
    return cost;
}
