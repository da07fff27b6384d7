/* An opponent's move and the test of a puzzle, each against rating every move. */
#include "query/probe/puzzle.h"
#include "tests/bench/bench.h"

typedef mtb_status ask_fn(mtb_prober *prober, const mtb_position *position);

static mtb_status play_carelessly(mtb_prober *prober, const mtb_position *position)
{
    mtb_move move;
    return mtb_choose_move(prober, position, MTB_CARELESS, position->cells[0], &move);
}

static mtb_status rate_margins(mtb_prober *prober, const mtb_position *position)
{
    mtb_answer best, moves[MTB_MAX_MOVES];
    size_t count;
    return mtb_moves(prober, position, MTB_MARGIN_ONLY, &best, moves, &count);
}

static mtb_status examine(mtb_prober *prober, const mtb_position *position)
{
    return puzzle_examine(prober, false, &(mtb_puzzle){*position});
}

static mtb_status rate_winners(mtb_prober *prober, const mtb_position *position)
{
    mtb_answer best, moves[MTB_MAX_MOVES];
    size_t count;
    return mtb_move_winners(prober, position, 0, &best, moves, &count);
}

/* For a sample of 4x4, with the shipped tables and one thread. */
static double time_sample(ask_fn *ask, int ply, int count)
{
    mtb_tables *tables;
    mtb_prober *prober;
    uint64_t seed = 1;
    REQUIRE(mtb_tables_open("tables", &tables, NULL) == MTB_OK);
    REQUIRE(mtb_prober_new(tables, &prober) == MTB_OK);
    double started = clock_seconds();
    for (int i = 0; i < count; i++) {
        mtb_position position = random_position(&seed, (mtb_board){4, 4}, ply);
        REQUIRE(ask(prober, &position) == MTB_OK);
    }
    double seconds = clock_seconds() - started;
    mtb_prober_free(prober);
    mtb_tables_close(tables);
    return seconds;
}

void measure_choices(char **arguments)
{
    (void)arguments;
    printf("{\"opponent\":%g,\"puzzles\":%g}\n",
           time_sample(rate_margins, 5, 40) / time_sample(play_carelessly, 5, 40),
           time_sample(rate_winners, 8, 5000) / time_sample(examine, 8, 5000));
}
