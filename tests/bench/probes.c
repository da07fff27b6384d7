/* Cached probes, and the memory access that they are compared with. */
#include <sys/mman.h>

#include "tests/bench/bench.h"

void measure_chase(char **arguments)
{
    enum {
        BYTES = 1 << 30,
        LINE = 8, /* words */
        STEPS = 2000000
    };
    (void)arguments;
    uint64_t *next = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(next != MAP_FAILED && madvise(next, BYTES, MADV_NOHUGEPAGE) == 0);
    /* Each cache line joins one cycle through them all, after a random earlier one. */
    uint64_t seed = 1, at = 0;
    for (uint64_t line = 1; line < BYTES / sizeof *next / LINE; line++) {
        uint64_t *earlier = &next[random_below(&seed, line) * LINE];
        next[line * LINE] = *earlier;
        *earlier = line * LINE;
    }
    double seconds = 0;
    for (int run = 0; run < 3; run++) {
        double started = clock_seconds();
        for (int step = 0; step < STEPS; step++)
            at = ((volatile uint64_t *)next)[at];
        keep_least(&seconds, started);
    }
    printf("{\"seconds\":%g}\n", seconds / STEPS);
}

enum {
    POSITIONS = 1 << 20
};

static void probe_all(mtb_prober *prober, const mtb_position *positions)
{
    mtb_answer answer;
    for (int i = 0; i < POSITIONS; i++)
        REQUIRE(mtb_margin(prober, &positions[i], &answer) == MTB_OK);
}

/* Positions are random, at random plies, and not canonical. */
void measure_probe(char **arguments)
{
    static mtb_position positions[POSITIONS];
    int threads = number_in(arguments[1]);
    uint64_t seed = 1;
    mtb_tables *tables;
    double seconds = 0, started = 0;
    REQUIRE(mtb_tables_open(arguments[0], &tables, NULL) == MTB_OK);
    for (int i = 0; i < POSITIONS; i++)
        positions[i] = random_position_from(&seed, (mtb_board){3, 3}, 0);
#pragma omp parallel num_threads(threads)
    {
        mtb_prober *prober;
        REQUIRE(mtb_prober_new(tables, &prober) == MTB_OK);
        for (int run = 0; run < 30; run++) {
#pragma omp single
            started = clock_seconds();
            probe_all(prober, positions);
#pragma omp barrier
#pragma omp single
            keep_least(&seconds, started);
        }
        mtb_prober_free(prober);
    }
    printf("{\"seconds\":%g}\n", seconds / POSITIONS / threads);
    mtb_tables_close(tables);
}
