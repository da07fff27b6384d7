/* Ranks take turns through the positions, and a rank's threads take its next one. When none is
 * left they join in on those still unsolved, so even a single position keeps every core busy. */
#include "generator/forward/forward.h"

#include <stdlib.h>
#include <string.h>

#include "base/cli/numbers.h"
#include "base/clock.h"
#include "base/error.h"
#include "generator/forward/journal.h"
#include "generator/forward/schedule.h"
#include "generator/retrograde/kernel.h"
#include "query/search/pv.h"
#include "query/search/root.h"

enum {
    MIN_TT_BYTES = 1 << 20,
    SMALL_TT_BYTES = 16 << 20, /* twelve cells have 600,000 positions that are worth keeping */
    MAX_TT_BYTES = 512 << 20,
    THREAD_BYTES = 4 << 20, /* the search's fixed tables */
    SPARE_BYTES = 32 << 20, /* for the rest of the run */
};

static const double NOTE_SECONDS = 60;

/* One rank's search of a ply. forward_solve owns it. The threads share the table of bounds, the
 * journal and the atomic fields, and only the first of them to fail sets `status`. */
struct forward {
    struct run *run;
    struct bounds_table proved;
    struct journal journal;
    const struct ply_index *index;
    struct schedule schedule;
    atomic_uint_fast64_t tasks_taken, unreported;
    atomic_bool failed;
    mtb_status status;
    double next_note;
};

/* Threads share a few plies below the one that they solve, as far as memory allows. */
static int last_shared_ply(const struct options *options)
{
    enum {
        SHARED_PLIES = 4,
        MAX_POSITIONS = 100000000,
        MIN_EMPTIES = 9,
    };
    uint64_t room = smaller(options->memory / 4 / BOUNDS_POSITION_BYTES, MAX_POSITIONS);
    int ply = options->max_ply;
    while (ply < options->max_ply + SHARED_PLIES &&
           board_cells(options->board) - ply > MIN_EMPTIES &&
           ply_positions(options->board, ply + 1) <= room)
        ply++;
    return ply;
}

static uint64_t bounds_memory(const struct options *options)
{
    uint64_t positions = 0;
    for (int ply = 0; ply <= last_shared_ply(options); ply++)
        positions += ply_positions(options->board, ply);
    return positions * BOUNDS_POSITION_BYTES;
}

static uint64_t shared_memory(const struct options *options)
{
    return bounds_memory(options) +
           ply_positions(options->board, options->max_ply) *
               (sizeof(int32_t) + sizeof(struct task)) +
           (uint64_t)options->threads * THREAD_BYTES;
}

static uint64_t tt_bytes(const struct options *options)
{
    uint64_t left =
        options->memory - smaller(options->memory, shared_memory(options) + SPARE_BYTES);
    struct geometry geometry;
    geometry_init(&geometry, options->board);
    uint64_t most = larger(geometry.cells > 12 ? MAX_TT_BYTES : SMALL_TT_BYTES,
                           long_game_bytes(&geometry, geometry.cells - options->max_ply) / 2 * 3);
    return larger(smaller(left / (uint64_t)options->threads, most), MIN_TT_BYTES);
}

uint64_t forward_memory(const struct options *options)
{
    return shared_memory(options) + (uint64_t)options->threads * tt_bytes(options);
}

/* A line for each position: its cells, two margins and a checksum. Threads that share a position
 * add a few bounds in the plies after it. */
uint64_t forward_disk(const struct options *options)
{
    uint64_t cells = (uint64_t)board_cells(options->board),
             digits = board_value_width(options->board) == 2 ? 5 : 8;
    uint64_t line =
        (cells > 9 ? 2 * cells + (cells - 9) : cells + options->board.rows) + 2 * (digits + 1) + 17;
    return line * (ply_positions(options->board, options->max_ply) + 1000);
}

static bool is_solved(struct forward *forward, uint64_t index)
{
    struct bounds_table *proved = &forward->proved;
    struct bounds bounds = bounds_find(proved, forward->index->ply, index);
    return bounds.lower == bounds.upper;
}

static void show_progress(struct forward *forward)
{
    struct meter *progress = &forward->run->meter;
#pragma omp critical(progress)
    {
        meter_add(progress, forward->index->ply, atomic_exchange(&forward->unreported, 0));
        if (!progress->on_terminal && clock_seconds() >= forward->next_note) {
            forward->next_note = clock_seconds() + NOTE_SECONDS;
            meter_note(progress, "ply %d: searched %s of %s positions in %.0f s",
                       forward->index->ply, with_commas(progress->done).text,
                       with_commas(progress->total).text, clock_seconds() - progress->started);
        }
    }
}

static mtb_status watch_search(void *context, mtb_progress *search)
{
    struct forward *forward = context;
    (void)search;
    show_progress(forward);
    return forward->failed ? MTB_CANCELLED : MTB_OK;
}

/* Takes back the largest numbers, for as long as the long game from there has room. */
static void solve_long_game_from_ancestor(struct search *search)
{
    mtb_position position = node_position(&search->geometry, &search->root);
    int empties = search->root.empties;
    for (int number = search->geometry.cells;
         number > 0 && search_long_game_fits(search, empties + 1); number--) {
        uint8_t *cell = memchr(position.cells, number, sizeof position.cells);
        if (cell) {
            *cell = 0;
            empties++;
        }
    }
    struct node base;
    node_init(&search->geometry, &position, &base);
    (void)search_prepare_long_game(search, &base);
}

static mtb_status solve_position(struct forward *forward, struct search *search, uint64_t index)
{
    struct bounds_table *proved = &forward->proved;
    mtb_position position;
    int32_t margin;
    position_at(forward->index, index, &position);
    search_begin(search, &(struct question){&position, .shared = &proved->store,
                                            .watch = watch_search, .context = forward});
    solve_long_game_from_ancestor(search);
    TRY(search_root(search, &margin));
    return bounds_record(proved, forward->index->ply, index, (struct bounds){margin, margin},
                         search->error);
}

static mtb_status work(struct forward *forward, struct search *search)
{
    const struct schedule *schedule = &forward->schedule;
    for (uint64_t nth; !forward->failed && (nth = forward->tasks_taken++) < schedule->count;) {
        uint64_t index = schedule->tasks[nth].index;
        if (is_solved(forward, index))
            continue;
        TRY(solve_position(forward, search, index));
        forward->unreported++;
        show_progress(forward);
    }
    for (uint64_t nth = 0; !forward->failed && nth < schedule->count; nth++)
        if (!is_solved(forward, schedule->tasks[nth].index))
            TRY(solve_position(forward, search, schedule->tasks[nth].index));
    return MTB_OK;
}

static void run_thread(struct forward *forward)
{
    const struct options *options = &forward->run->options;
    struct search search;
    mtb_error error;
    search_init(&search, tt_bytes(options), &error);
    search.ordering.shuffle = options->shuffle;
    if (options->kernel == kernel_find("portable"))
        search.vectors = PLAIN_VECTORS;
    mtb_status status = work(forward, &search);
    /* The first failure cancels the other threads, so only it tells the cause. */
    if (status != MTB_OK && !atomic_exchange(&forward->failed, true)) {
        forward->status = status;
        forward->run->error = error;
    }
    search_clear(&search);
}

/* No move does better than a position's margin. The run that solved it knew that of each successor,
 * and the positions still to come share those. */
static mtb_status bound_successors(struct forward *forward, uint64_t index)
{
    struct bounds_table *proved = &forward->proved;
    int ply = forward->index->ply;
    int32_t margin = bounds_find(proved, ply, index).lower;
    struct bounds bounds = first_player_moves(ply) ? (struct bounds){NO_BOUNDS.lower, margin}
                                                   : (struct bounds){margin, NO_BOUNDS.upper};
    struct geometry geometry;
    struct node node, child;
    mtb_position position;
    uint8_t moves[MTB_MAX_MOVES];
    position_at(forward->index, index, &position);
    geometry_init(&geometry, position.board);
    node_init(&geometry, &position, &node);
    for (size_t left = moves_in_order(&node, node_distinct_cells(&geometry, &node), moves);
         left > 0; left--) {
        node_play(&geometry, &node, moves[left - 1], &child);
        uint64_t successor = node_index(&geometry, &child, &proved->plies[child.ply].index);
        TRY(bounds_record(proved, child.ply, successor, bounds, &forward->run->error));
    }
    return MTB_OK;
}

/* Returns through `unsolved` how many positions are left after the journal. */
static mtb_status count_unsolved(struct forward *forward, uint64_t *unsolved)
{
    struct schedule *schedule = &forward->schedule;
    if (!schedule_init(schedule, forward->index, &forward->run->comm))
        return FAIL_MEMORY(&forward->run->error);
    for (uint64_t nth = 0; nth < schedule->count; nth++)
        *unsolved += !is_solved(forward, schedule->tasks[nth].index);
    /* Only where the journal did not keep those bounds itself. */
    int next = forward->index->ply + 1;
    if (*unsolved == 0 || next > forward->proved.store.last_ply ||
        next <= forward->journal.last_ply)
        return MTB_OK;
    for (uint64_t index = 0; index < forward->index->positions; index++)
        if (is_solved(forward, index))
            TRY(bound_successors(forward, index));
    return MTB_OK;
}

static mtb_status solve_all(struct forward *forward, int32_t *margins)
{
    struct run *run = forward->run;
    struct bounds_table *proved = &forward->proved;
    const struct ply_index *index = forward->index = &proved->plies[run->options.max_ply].index;
    const struct schedule *schedule = &forward->schedule;
    uint64_t unsolved = 0;
    TRY(run_agree(run, count_unsolved(forward, &unsolved)));
    const struct task *end = schedule->tasks + schedule->count;
    uint64_t replayed = comm_sum(schedule->count - unsolved);
    if (forward->journal.facts_read > 0)
        meter_note(&run->meter,
                   "ply %d: took %s of %s values from the journal, without proving them again",
                   index->ply, with_commas(replayed).text, with_commas(index->positions).text);
    uint64_t whole_run = run->meter.total;
    meter_begin(&run->meter, larger(unsolved, 1));
    forward->next_note = clock_seconds() + NOTE_SECONDS;
#pragma omp parallel
    run_thread(forward);
    meter_begin(&run->meter, whole_run);
    TRY(run_agree(run, forward->status));
    for (const struct task *task = schedule->tasks; task < end; task++)
        margins[task->index] = bounds_find(proved, index->ply, task->index).lower;
    comm_sum_each(margins, index->positions);
    return MTB_OK;
}

mtb_status forward_solve(struct run *run, int32_t **margins)
{
    struct forward *forward = calloc(1, sizeof *forward);
    *margins = calloc(ply_positions(run->options.board, run->options.max_ply), sizeof **margins);
    mtb_status status = run_agree(run, forward && *margins ? MTB_OK : FAIL_MEMORY(&run->error));
    if (status == MTB_OK) {
        forward->run = run;
        bool ready =
            bounds_table_init(&forward->proved, run->options.board, last_shared_ply(&run->options));
        status = run_agree(run, ready ? MTB_OK : FAIL_MEMORY(&run->error));
        if (status == MTB_OK)
            status = journal_open(&forward->journal, run, &forward->proved);
        if (status == MTB_OK)
            status = solve_all(forward, *margins);
        status = journal_close(&forward->journal, status, &run->error);
        if (run->options.shuffle)
            status =
                run_agree(run, status == MTB_OK ? journal_compare(run, &forward->proved) : status);
        bounds_table_free(&forward->proved);
        free(forward->schedule.tasks);
    }
    free(forward);
    return status;
}
