/* The library's search against the textbook's, which must give the same margins. */
#include "query/probe/prober.h"
#include "tests/bench/bench.h"

/* From nothing, as the textbook search starts. */
static int32_t time_margin(mtb_prober *prober, enum vectors vectors, const mtb_position *position,
                           double *seconds)
{
    mtb_answer answer;
    prober->search.vectors = vectors < vectors_available() ? vectors : vectors_available();
    *seconds -= clock_seconds();
    mtb_prober_set_memory(prober, 64 << 20);
    REQUIRE(mtb_margin(prober, position, &answer) == MTB_OK);
    *seconds += clock_seconds();
    return answer.margin;
}

/* The mean times on one sample: with the widest vectors, with 128 bits, and by the textbook. */
void measure_search(char **arguments)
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
        int32_t margin = time_margin(prober, VECTORS_512, &position, &widest);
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
