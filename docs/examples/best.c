/* Prints the best move of a position.
 *
 *     cc -O2 best.c mtb.c -lzstd -pthread -o best
 *     ./best tables 000/000/005
 */
#include <stdio.h>
#include <string.h>

#include "mtb.h"

int main(int argc, char **argv)
{
    mtb_tables *tables = NULL;
    mtb_prober *prober = NULL;
    mtb_position position;
    mtb_answer best;
    mtb_error error = {"usage: best FOLDER POSITION"};
    const char *failure = NULL;

    if (argc != 3 || mtb_parse_position(argv[2], strlen(argv[2]), NULL, &position, &error) ||
        mtb_tables_open(argv[1], &tables, &error))
        failure = error.message;
    else if (mtb_prober_new(tables, &prober))
        failure = mtb_strerror(MTB_NO_MEMORY);
    else if (mtb_best(prober, &position, 0, &best))
        failure = mtb_prober_error(prober);
    else if (best.move.number == 0)
        printf("the game ended %d to %d\n", best.first_score, best.second_score);
    else
        printf("r%dc%d=%d ends %d to %d\n", best.move.row, best.move.col, best.move.number,
               best.first_score, best.second_score);

    if (failure)
        fprintf(stderr, "%s\n", failure);
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    return failure != NULL;
}
