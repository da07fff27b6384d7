/* Plays 3x3 with no files: tables.h, which xxd writes, holds the first plies as arrays. */
#include <stdio.h>

#include "mtb.h"
#include "tables.h"

#define ADD(name) mtb_tables_add_memory(tables, #name, name, sizeof(name), NULL)

int main(void)
{
    mtb_tables *tables = NULL;
    mtb_prober *prober = NULL;
    mtb_position empty = {{3, 3}, {0}};
    mtb_answer best;
    int failed = mtb_tables_new(&tables) || ADD(ply_00_mtb) || ADD(ply_01_mtb) || ADD(ply_02_mtb) ||
                 ADD(ply_03_mtb) || ADD(ply_04_mtb) || mtb_prober_new(tables, &prober) ||
                 mtb_best(prober, &empty, 0, &best);
    if (!failed)
        printf("%d wins by %d, says the %s\n", best.move.number, best.margin,
               best.source == MTB_FROM_TABLE ? "table" : "search");
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    return failed;
}
