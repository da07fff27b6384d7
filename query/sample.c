/* Uniform samples of a ply. Each draw depends only on the seed and on its own place in the sample,
 * so any number of threads gives the same positions. Releases must give the same ones too. */
#include "format/base/error.h"
#include "query/job.h"
#include "query/notation/position.h"
#include "query/prober.h"

struct sampler {
    struct ply_index index;
    uint64_t key, first;
    mtb_position *positions;
};

/* The output of the SplitMix64 generator, `steps` after that state. */
static uint64_t split_mix(uint64_t state, uint64_t steps)
{
    uint64_t x = state + steps * UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* A number past the last whole multiple of `limit` would favour the low remainders, so it is drawn
 * again. */
static uint64_t draw_below(uint64_t limit, uint64_t key, uint64_t place)
{
    uint64_t state = split_mix(key, place + 1), number, tries = 0;
    do
        number = split_mix(state, ++tries);
    while (number >= UINT64_MAX / limit * limit);
    return number % limit;
}

static uint64_t effort_of_draw(void *context, size_t item)
{
    (void)context, (void)item;
    return 3;
}

static mtb_status draw_positions(void *context, mtb_prober *worker, size_t first, size_t end)
{
    const struct sampler *sampler = context;
    (void)worker;
    for (size_t item = first; item < end; item++) {
        uint64_t index = draw_below(sampler->index.positions, sampler->key, sampler->first + item);
        position_at(&sampler->index, index, &sampler->positions[item]);
    }
    return MTB_OK;
}

mtb_status mtb_sample(mtb_prober *prober, mtb_board board, int ply, uint64_t seed, uint64_t first,
                      mtb_position *positions, size_t count)
{
    TRY(ply_check(board, ply, &prober->error));
    struct sampler sampler = {.key = split_mix(seed, 1), .first = first, .positions = positions};
    index_init(&sampler.index, board, ply);
    struct watch watch = watch_start(prober, count);
    return job_run(&watch, &(struct job){count, &sampler, effort_of_draw, .work = draw_positions});
}
