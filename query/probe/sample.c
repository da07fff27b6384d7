/* Random positions of a ply. Each draw depends only on the seed and on its own place in the sample,
 * so any number of threads gives the same positions. Releases must give the same ones too. */
#include "base/error.h"
#include "query/probe/draws.h"
#include "query/probe/pool.h"
#include "query/probe/prober.h"
#include "query/rules/position.h"

struct sampler {
    struct ply_index index;
    uint64_t key, first;
    mtb_position *positions;
};

static uint64_t cost_of_draw(void *context, size_t item)
{
    (void)context, (void)item;
    return 3;
}

static mtb_status draw_canonical(void *context, mtb_prober *worker, size_t first, size_t end)
{
    const struct sampler *sampler = context;
    (void)worker;
    for (size_t item = first; item < end; item++) {
        uint64_t index = draw_below(sampler->index.positions, sampler->key, sampler->first + item);
        position_at(&sampler->index, index, &sampler->positions[item]);
    }
    return MTB_OK;
}

static mtb_status draw_games(void *context, mtb_prober *worker, size_t first, size_t end)
{
    const struct sampler *sampler = context;
    mtb_board board = sampler->index.board;
    int ply = sampler->index.ply;
    (void)worker;
    for (size_t item = first; item < end; item++) {
        uint8_t cells[MTB_MAX_CELLS] = {0}, numbers[MTB_MAX_CELLS] = {0};
        shuffle(cells, board_cells(board), ply, split_mix(sampler->key, 1), sampler->first + item);
        shuffle(numbers, board_cells(board), ply, split_mix(sampler->key, 2),
                sampler->first + item);
        sampler->positions[item] = (mtb_position){.board = board};
        for (int move = 0; move < ply; move++)
            sampler->positions[item].cells[cells[move]] = numbers[move] + 1;
    }
    return MTB_OK;
}

mtb_status mtb_sample(mtb_prober *prober, mtb_board board, int ply, uint64_t seed, uint64_t first,
                      unsigned flags, mtb_position *positions, size_t count)
{
    if (flags & ~MTB_CANONICAL)
        return FAIL(&prober->error, MTB_BAD_INPUT, "unknown flags %#x", flags);
    TRY(ply_check(board, ply, &prober->error));
    struct sampler sampler = {.key = split_mix(seed, 1), .first = first, .positions = positions};
    index_init(&sampler.index, board, ply);
    struct progress progress = progress_start(prober, count);
    return pool_run(&progress, &(struct job){count, &sampler, cost_of_draw,
                                             .work = flags ? draw_canonical : draw_games});
}
