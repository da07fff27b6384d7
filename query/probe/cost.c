#include "query/probe/cost.h"

/* The search takes about four times as long for each cell that is empty. */
uint64_t search_cost(int empties)
{
    return 1 + (UINT64_C(1) << 2 * empties) / 32;
}

uint64_t margin_cost(const mtb_prober *prober, mtb_board board, int ply, enum need need)
{
    const struct table *table = NULL;
    if (reads_ply(prober, board, ply, need)) /* the work will meet any fault */
        (void)tables_find(prober->tables, ply_id(board, ply), &table, NULL);
    return table ? 1 : search_cost(board_cells(board) - ply);
}

uint64_t moves_cost(const mtb_prober *prober, mtb_board board, int ply)
{
    uint64_t empties = (uint64_t)(board_cells(board) - ply);
    return empties ? empties * empties * margin_cost(prober, board, ply + 1, NEED_TEST) : 1;
}

uint64_t scores_cost(const mtb_prober *prober, mtb_board board, int ply)
{
    uint64_t cost = 1;
    while (ply < board_cells(board))
        cost += moves_cost(prober, board, ply++);
    return cost;
}
