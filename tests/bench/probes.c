/* The time of one lookup through the library, with its block in the cache and without. */
#include "tests/bench/bench.h"

/* The least of several runs. With `cache_bytes` of 0, the prober keeps only its last block. */
static void time_probes(const char *folder, size_t cache_bytes, const mtb_position *positions,
                        int count, int runs)
{
    mtb_tables *tables;
    mtb_prober *prober;
    mtb_answer answer;
    double seconds = 0;
    REQUIRE(mtb_tables_open(folder, &tables, NULL) == MTB_OK);
    REQUIRE(mtb_prober_new(tables, &prober) == MTB_OK);
    mtb_prober_set_cache(prober, cache_bytes);
    for (int run = 0; run < runs; run++) {
        double started = clock_seconds();
        for (int i = 0; i < count; i++)
            REQUIRE(mtb_margin(prober, &positions[i], &answer) == MTB_OK &&
                    answer.source == MTB_FROM_TABLE);
        keep_least(&seconds, started);
    }
    printf("{\"seconds\":%g}\n", seconds / count);
    mtb_prober_free(prober);
    mtb_tables_close(tables);
}

/* Positions of 3x3 at random plies. All its tables fit in the cache. */
void measure_probe(char **arguments)
{
    enum {
        COUNT = 1 << 20
    };
    static mtb_position positions[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++)
        positions[i] = random_position_from(&seed, (mtb_board){3, 3}, 0);
    time_probes(arguments[0], 4 << 20, positions, COUNT, 30);
}

/* Positions of one ply, with a cache that holds only the last block. */
void measure_cold_probe(char **arguments)
{
    enum {
        COUNT = 7000
    };
    static mtb_position positions[COUNT];
    uint64_t seed = 1;
    mtb_board board;
    REQUIRE(mtb_parse_board(arguments[1], &board, NULL) == MTB_OK);
    for (int i = 0; i < COUNT; i++)
        positions[i] = random_position(&seed, board, number_in(arguments[2]));
    time_probes(arguments[0], 0, positions, COUNT, 5);
}
