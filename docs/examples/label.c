/* Counts the first player's wins in a sample of 4x4, on every core. */
#include <stdio.h>

#include "mtb.h"

enum {
    COUNT = 1000,
    SEED = 1
};

static bool count_win(void *wins, const mtb_result *result)
{
    if (result->status != MTB_OK)
        fprintf(stderr, "position %zu: %s\n", result->index, result->message);
    else if (result->answer.margin > 0)
        ++*(int *)wins;
    return true;
}

int main(int argc, char **argv)
{
    static mtb_position positions[COUNT];
    mtb_tables *tables;
    mtb_prober *prober;
    int wins = 0;
    if (argc != 2 || mtb_tables_open(argv[1], &tables, NULL) != MTB_OK ||
        mtb_prober_new(tables, &prober) != MTB_OK) {
        fputs("give a folder of tables\n", stderr);
        return 1;
    }
    mtb_prober_set_threads(prober, 0);
    mtb_status status = mtb_sample(prober, (mtb_board){4, 4}, 8, SEED, 0, 0, positions, COUNT);
    if (status == MTB_OK)
        status = mtb_ask(prober, MTB_ASK_WINNER, 0, positions, COUNT, count_win, &wins);
    if (status == MTB_OK)
        printf("%d of %d\n", wins, COUNT);
    else
        fprintf(stderr, "%s\n", mtb_prober_error(prober));
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    return status != MTB_OK;
}
