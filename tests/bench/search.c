/* The library's search: against the textbook's, and on thin 3x3 tables. */
#include "query/prober.h"
#include "tests/bench/bench.h"

/* From nothing, as the textbook search starts. */
static int32_t time_margin(mtb_prober *prober, enum vectors vectors, const mtb_position *position,
                           double *seconds)
{
    mtb_answer answer;
    prober->search.options.vectors = vectors < vectors_available() ? vectors : vectors_available();
    *seconds -= clock_seconds();
    mtb_prober_set_memory(prober, 64 << 20);
    REQUIRE(mtb_margin(prober, position, &answer) == MTB_OK);
    *seconds += clock_seconds();
    return answer.margin;
}

/* The mean times of the search, and if `compared`, of its rivals on the same positions. */
static void measure_sample(char **arguments, bool compared)
{
    int ply = number_in(arguments[1]), count = number_in(arguments[2]);
    double widest = 0, narrow = 0, textbook = 0;
    uint64_t seed = 1;
    mtb_board board;
    mtb_tables *none;
    mtb_prober *prober;
    REQUIRE(mtb_parse_board(arguments[0], &board, NULL) == MTB_OK);
    REQUIRE(mtb_tables_new(&none) == MTB_OK && mtb_prober_new(none, &prober) == MTB_OK);
    for (int i = 0; i < count; i++) {
        mtb_position position = random_position(&seed, board, ply);
        int32_t margin = time_margin(prober, VECTORS_256, &position, &widest);
        if (!compared)
            continue;
        REQUIRE(time_margin(prober, VECTORS_128, &position, &narrow) == margin);
        textbook -= clock_seconds();
        REQUIRE(textbook_margin(&position) == margin);
        textbook += clock_seconds();
    }
    printf("{\"seconds\":%g,\"narrow_seconds\":%g,\"textbook_seconds\":%g}\n", widest / count,
           narrow / count, textbook / count);
    mtb_prober_free(prober);
    mtb_tables_close(none);
}

void measure_search(char **arguments)
{
    measure_sample(arguments, true);
}

void measure_margins(char **arguments)
{
    measure_sample(arguments, false);
}

/* With a new prober, so no block is cached and no score remembered. */
static double time_best(mtb_tables *tables, const mtb_position *position, double least)
{
    mtb_prober *prober;
    mtb_answer answer;
    double started = clock_seconds();
    REQUIRE(mtb_prober_new(tables, &prober) == MTB_OK &&
            mtb_best(prober, position, 0, &answer) == MTB_OK);
    mtb_prober_free(prober);
    keep_least(&least, started);
    return least;
}

/* The slowest of all 488,242 positions. */
void measure_thin(char **arguments)
{
    mtb_tables *tables;
    double worst = 0;
    REQUIRE(mtb_tables_open(arguments[0], &tables, NULL) == MTB_OK);
    for (int ply = 0; ply <= 9; ply++) {
        struct ply_index index;
        index_init(&index, (mtb_board){3, 3}, ply);
        for (uint64_t at = 0; at < index.positions; at++) {
            mtb_position position;
            position_at(&index, at, &position);
            double seconds = time_best(tables, &position, 0);
            for (int again = 0; again < 10 && seconds > worst; again++)
                seconds = time_best(tables, &position, seconds);
            worst = seconds > worst ? seconds : worst;
        }
    }
    printf("{\"seconds\":%g}\n", worst);
    mtb_tables_close(tables);
}
