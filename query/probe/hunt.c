/* The hunt for puzzles. It goes through the canonical positions of a ply in an order that the seed
 * gives, so none comes twice, and it knows when it has seen them all. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/cost.h"
#include "query/probe/draws.h"
#include "query/probe/pool.h"
#include "query/probe/puzzle.h"
#include "query/rules/position.h"

enum {
    RING_PUZZLES = 2048,
    /* With two cells empty, each full board is reached by two moves. With one, there is no choice.
     */
    LEAST_PUZZLE_EMPTIES = 3
};

/* An entry of the ring belongs to the thread that examines its position, and then to the main
 * thread. Only that one touches the last three fields. */
struct hunter {
    mtb_prober *prober;
    mtb_hunt hunt; /* with its handicap in points */
    struct ply_index index;
    uint64_t cost;
    mtb_puzzle_fn *take;
    void *context;
    mtb_puzzle ring[RING_PUZZLES];

    uint64_t found;
    double last_find;
    size_t timed_out_at; /* how many positions it had seen, or 0 */
};

/* A Feistel network shuffles the numbers below a power of four. One that is too large goes through
 * again. */
static uint64_t shuffled_index(uint64_t count, uint64_t key, uint64_t place)
{
    int half = 1;
    while (count > UINT64_C(1) << 2 * half)
        half++;
    uint64_t mask = (UINT64_C(1) << half) - 1;
    do {
        for (uint64_t round = 1; round <= 8; round++) {
            uint64_t low = place & mask, high = place >> half;
            place = low << half | (high ^ (split_mix(split_mix(key, round), low + 1) & mask));
        }
    } while (place >= count);
    return place;
}

/* Its rows and columns are shuffled too, since canonical positions all look alike. */
static mtb_position position_to_examine(const struct hunter *hunter, uint64_t place)
{
    mtb_board board = hunter->hunt.board;
    mtb_position canonical, position = {board};
    uint8_t rows[MTB_MAX_CELLS] = {0}, cols[MTB_MAX_CELLS] = {0};
    uint64_t key = split_mix(hunter->hunt.seed, 1);
    position_at(&hunter->index, shuffled_index(hunter->index.positions, split_mix(key, 1), place),
                &canonical);
    shuffle(rows, board.rows, board.rows, split_mix(key, 2), place);
    shuffle(cols, board.cols, board.cols, split_mix(key, 3), place);
    for (int cell = 0; cell < board_cells(board); cell++)
        position.cells[rows[cell / board.cols] * board.cols + cols[cell % board.cols]] =
            canonical.cells[cell];
    return position;
}

static uint64_t cost_of_examining(void *context, size_t item)
{
    (void)item;
    return ((const struct hunter *)context)->cost;
}

static mtb_status examine_positions(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct hunter *hunter = context;
    for (size_t item = first; item < end; item++) {
        mtb_puzzle *puzzle = &hunter->ring[item % RING_PUZZLES];
        *puzzle =
            (mtb_puzzle){position_to_examine(hunter, item), .handicap = hunter->hunt.handicap};
        TRY(stopped_elsewhere(worker, puzzle_examine(worker, hunter->hunt.hard, puzzle),
                              "a position that may be a puzzle"));
    }
    return MTB_OK;
}

static bool deliver_puzzle(void *context, size_t item)
{
    struct hunter *hunter = context;
    const mtb_puzzle *puzzle = &hunter->ring[item % RING_PUZZLES];
    double limit = hunter->prober->limits.time_limit;
    if (puzzle->solution_count == 0) {
        if (limit > 0 && clock_seconds() - hunter->last_find >= limit)
            hunter->timed_out_at = item + 1;
        return !hunter->timed_out_at;
    }
    if (!hunter->take(hunter->context, puzzle))
        return false;
    hunter->last_find = clock_seconds();
    return ++hunter->found < hunter->hunt.count;
}

static uint64_t puzzles_found(void *context, size_t items)
{
    (void)items;
    return ((const struct hunter *)context)->found;
}

static mtb_status run_hunt(struct hunter *hunter)
{
    mtb_prober *prober = hunter->prober;
    const mtb_hunt *hunt = &hunter->hunt;
    index_init(&hunter->index, hunt->board, hunt->ply);
    hunter->cost = 8 + moves_cost(prober, hunt->board, hunt->ply) / 8;
    hunter->last_find = clock_seconds();
    struct progress progress = progress_start(prober, hunt->count);
    mtb_status status = pool_run(
        &progress, &(struct job){hunter->index.positions, hunter, cost_of_examining,
                                 examine_positions, deliver_puzzle, RING_PUZZLES, puzzles_found});
    if (hunter->found == hunt->count)
        return MTB_OK;
    if (hunter->timed_out_at)
        status = FAIL(&prober->error, MTB_TIME_LIMIT,
                      "the hunt reached its time limit of %g s with no new puzzle, after %" PRIu64
                      " positions in all",
                      prober->limits.time_limit, (uint64_t)hunter->timed_out_at);
    progress.so_far.lower = -MTB_NO_BOUND;
    progress.so_far.upper = MTB_NO_BOUND;
    prober_keep_progress(prober, progress.so_far);
    return status;
}

static mtb_status find_puzzles(mtb_prober *prober, mtb_hunt hunt, mtb_puzzle_fn *take,
                               void *context)
{
    TRY(ply_check(hunt.board, hunt.ply, &prober->error));
    TRY(resolve_handicap(prober, &(mtb_position){hunt.board}, &hunt.handicap));
    if (hunt.count == 0 || board_cells(hunt.board) - hunt.ply < LEAST_PUZZLE_EMPTIES ||
        mtb_is_decided(hunt.board, hunt.handicap))
        return MTB_OK;
    struct hunter *hunter = calloc(1, sizeof *hunter);
    if (!hunter)
        return FAIL_MEMORY(&prober->error);
    hunter->prober = prober;
    hunter->hunt = hunt;
    hunter->take = take;
    hunter->context = context;
    mtb_status status = run_hunt(hunter);
    free(hunter);
    return status;
}

mtb_status mtb_puzzles(mtb_prober *prober, const mtb_hunt *hunt, mtb_puzzle_fn *take, void *context)
{
    return prober_conclude(prober, find_puzzles(prober, *hunt, take, context));
}
