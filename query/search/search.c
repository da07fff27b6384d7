/* One question to the search: its clock, its horizon, and the tables that it builds on demand. */
#include "query/search/solve.h"

#include <inttypes.h>
#include <stdlib.h>

#include "format/clock.h"
#include "format/error.h"
#include "query/tables.h"

static const double REPORT_SECONDS = 0.1;

void search_out_of_memory(struct search *search)
{
    search->status = FAIL(search->error, MTB_NO_MEMORY, "out of memory in the search");
}

uint64_t search_index(struct search *search, const struct node *node)
{
    struct ply_index **index = &search->indexes[node->ply];
    if (!*index && !(*index = calloc(1, sizeof **index))) {
        search_out_of_memory(search);
        return 0;
    }
    if (!board_equal((*index)->board, search->geometry.board))
        index_init(*index, search->geometry.board, node->ply);
    mtb_position position = node_position(&search->geometry, node);
    struct placement placement;
    (void)placement_of(&position, &placement);
    return index_rank(*index, &placement);
}

uint64_t search_key(struct search *search, const struct node *node)
{
    return memo_key(search->geometry.board, node->empties, search_index(search, node));
}

const struct endgame *search_endgame(struct search *search)
{
    if (search->endgame)
        return search->endgame;
    search->endgame = malloc(sizeof *search->endgame);
    if (search->endgame)
        endgame_init(search->endgame);
    else
        search_out_of_memory(search);
    return search->endgame;
}

const struct pairing *search_pairing(struct search *search, int empties)
{
    struct pairing *pairing = &search->pairings[empties];
    if (pairing->ranks || pairing_init(pairing, empties))
        return pairing;
    search_out_of_memory(search);
    return NULL;
}

void search_clear(struct search *search)
{
    memo_clear(&search->memo);
    free(search->endgame);
    search->endgame = NULL;
    for (int empties = 0; empties <= MAX_PAIRING_EMPTIES; empties++)
        pairing_free(&search->pairings[empties]);
    for (int ply = 0; ply <= MTB_MAX_CELLS; ply++) {
        free(search->indexes[ply]);
        search->indexes[ply] = NULL;
    }
}

static void stop(struct search *search, mtb_status status, const char *why)
{
    const mtb_progress *progress = &search->progress;
    if (progress->lower == progress->upper)
        search->status = FAIL(search->error, status, "%s after %.1f s; the margin is %" PRId32, why,
                              progress->seconds, progress->lower);
    else
        search->status =
            FAIL(search->error, status,
                 "%s after %.1f s; the margin is proved to be from %" PRId32 " to %" PRId32, why,
                 progress->seconds, progress->lower, progress->upper);
}

void search_poll(struct search *search)
{
    const struct search_options *options = &search->options;
    if (search->status != MTB_OK)
        return;
    double seconds = search->progress.seconds = clock_seconds() - search->started;
    if (options->time_limit > 0 && seconds >= options->time_limit) {
        stop(search, MTB_TIME_LIMIT, "the search reached its time limit");
    } else if (options->progress && seconds >= search->next_report) {
        search->next_report = seconds + REPORT_SECONDS;
        if (!options->progress(options->progress_context, &search->progress))
            stop(search, MTB_CANCELLED, "the search was cancelled");
    }
}

static const struct tactics *choose_tactics(const struct search *search)
{
#ifdef __x86_64__
    if (!search->options.portable && board_max_score(search->geometry.board) < UINT16_MAX &&
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return &tactics_avx2;
#endif
    (void)search;
    return &tactics_portable;
}

void search_begin(struct search *search, const mtb_position *position)
{
    geometry_init(&search->geometry, position->board);
    search->tactics = choose_tactics(search);
    node_init(&search->geometry, position, &search->root);
    int32_t most = board_max_score(position->board);
    struct bounds bounds = bounds_meet(node_margin_bounds(&search->geometry, &search->root),
                                       (struct bounds){-most, most});
    search->status = MTB_OK;
    search->progress = (mtb_progress){.lower = bounds.lower, .upper = bounds.upper};
    search->started = clock_seconds();
    search->next_report = 0;
}

/* Looks no further than the first table, so a damaged file is an error only once it is needed. */
static mtb_status find_horizon(struct search *search, int from)
{
    mtb_board board = search->geometry.board;
    search->horizon = NULL;
    for (int ply = from; ply <= board_cells(board) && !search->horizon; ply++) {
        TRY(tables_find(search->tables, ply_id(board, ply), &search->horizon, search->error));
        if (!search->horizon && !search->options.allowed)
            return tables_refuse_missing(ply_id(board, ply), search->error);
    }
    return MTB_OK;
}

int32_t search_window(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    if (search->status == MTB_OK)
        search->status = find_horizon(search, node->ply);
    search->top_empties = node->empties;
    return solve(search, node, alpha, beta);
}

/* A full search proves nothing about the root until its first move is solved. Tests far from the
 * true value are cheap, so a long search that may be stopped starts with those, from both ends. The
 * generator's has its journal for that. */
static void squeeze_root(struct search *search)
{
    enum {
        LONG_SEARCH_EMPTIES = 13,
        CHEAP_NODES = 200000,
        STEPS = 4
    };
    if (search->root.empties < LONG_SEARCH_EMPTIES || search->options.ledger)
        return;
    mtb_progress *proved = &search->progress;
    int32_t sign = node_sign(&search->root);
    for (int tests = 0;
         (tests < 2 || proved->nodes < CHEAP_NODES) && proved->upper - proved->lower > STEPS;
         tests++) {
        int32_t step = (proved->upper - proved->lower) / STEPS;
        int32_t split = tests % 2 == 0 ? proved->lower + step : proved->upper - step;
        int32_t goal = sign > 0 ? split : 1 - split;
        bool reached = search_window(search, &search->root, goal - 1, goal) == goal;
        if (search->status != MTB_OK)
            return;
        if (reached == (sign > 0))
            proved->lower = split;
        else
            proved->upper = split - 1;
    }
}

mtb_status search_root(struct search *search, int32_t *margin)
{
    squeeze_root(search);
    struct bounds window = {search->progress.lower - 1, search->progress.upper + 1};
    window = bounds_for_mover(window, search->root.ply);
    int32_t value = search_window(search, &search->root, window.lower, window.upper);
    TRY(search->status);
    *margin = search->progress.lower = search->progress.upper = value * node_sign(&search->root);
    return MTB_OK;
}
