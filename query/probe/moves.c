/* Every move of a position. Moves that differ only by a swap of two empty lines are twins, and only
 * the first of them is worked out. The threads share the moves: first for their margins, and then
 * for their final scores, so that a call that is stopped has as many margins as it could find. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/cost.h"
#include "query/probe/pool.h"
#include "query/probe/shared_tt.h"
#include "query/rules/position.h"
#include "query/search/pv.h"
#include "query/search/root.h"

/* The work on one position's moves. The calling thread owns it. During a job, each thread writes
 * only the entries of the moves in its own chunk. */
struct root_moves {
    mtb_prober *prober;
    const mtb_position *position;
    mtb_answer *answer; /* the position's own */
    bool winners_only, with_scores;
    int32_t handicap;
    struct shared_store *shared; /* or NULL */
    double started;              /* one time limit covers it all */
    uint64_t cost;               /* of one move */
    bool searches;               /* for the moves' margins, or else it looks them up */

    size_t count;
    uint8_t distinct[MTB_MAX_MOVES];
    /* By move, as the search numbers them. */
    mtb_answer answers[MTB_MAX_MOVES];
    bool solved[MTB_MAX_MOVES];
};

static uint64_t cost_of_move(void *context, size_t item)
{
    const struct root_moves *root_moves = context;
    (void)item;
    return root_moves->cost;
}

/* For moves that have to be worked out. The next table is opened first, because margin_cost would
 * take a failure to open it for a ply that has none. */
static mtb_status estimate_moves(struct root_moves *root_moves)
{
    mtb_prober *prober = root_moves->prober;
    mtb_board board = root_moves->position->board;
    int ply = prober->search.root.ply + 1;
    const struct table *next;
    if (reads_ply(prober, board, ply, NEED_TEST))
        TRY(tables_find(prober->tables, ply_id(board, ply), &next, &prober->error));
    root_moves->cost = margin_cost(prober, board, ply, NEED_TEST);
    root_moves->searches = root_moves->cost > 1;
    return MTB_OK;
}

/* Readies a worker to search the positions so many plies after the root. */
static mtb_status prepare_worker(const struct root_moves *root_moves, mtb_prober *worker, int plies)
{
    struct search *search = &worker->search;
    struct question question = prober_question(worker, root_moves->position);
    question.margin = root_moves->winners_only ? NULL : &root_moves->answer->margin;
    question.shared = root_moves->shared;
    question.wants_scores = root_moves->with_scores;
    prober_begin(worker, &question, root_moves->started);
    if (root_moves->searches) /* lookups have no time limit */
        search_poll(search);
    return search_prepare_moves(search, &search->root, plies);
}

/* The margin after a move, or its winner. */
static int32_t search_outcome(const struct root_moves *root_moves, struct search *search,
                              const struct node *child)
{
    if (root_moves->winners_only)
        return search_winner(search, child, root_moves->handicap);
    /* No move is better than the position's margin, which halves the window. One more than that
     * shows up a table with a wrong value. */
    int32_t sign = node_sign(child), least = root_moves->answer->margin * sign - 1,
            most = board_max_score(root_moves->position->board) + 1;
    return search_window(search, child, least, most) * sign;
}

static mtb_status find_outcomes(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct root_moves *root_moves = context;
    struct search *search = &worker->search;
    TRY(prepare_worker(root_moves, worker, 1));
    for (size_t item = first; item < end; item++) {
        unsigned move = root_moves->distinct[item];
        struct node child;
        node_play(&search->geometry, &search->root, move, &child);
        int32_t outcome = search_outcome(root_moves, search, &child);
        TRY(search->status);
        root_moves->answers[move] = margin_answer(outcome, was_probed(search, &child));
        root_moves->solved[move] = true;
    }
    return MTB_OK;
}

/* For a position in which no move changes the winner. */
static mtb_status copy_winner(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct root_moves *root_moves = context;
    (void)worker;
    for (size_t item = first; item < end; item++) {
        root_moves->answers[root_moves->distinct[item]] = *root_moves->answer;
        root_moves->solved[root_moves->distinct[item]] = true;
    }
    return MTB_OK;
}

static mtb_status find_scores(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct root_moves *root_moves = context;
    struct search *search = &worker->search;
    TRY(prepare_worker(root_moves, worker, 2));
    for (size_t item = first; item < end; item++) {
        mtb_answer *answer = &root_moves->answers[root_moves->distinct[item]];
        struct node child;
        int32_t score;
        node_play(&search->geometry, &search->root, root_moves->distinct[item], &child);
        TRY(pv_score(search, &child, answer->margin, &score));
        set_scores(answer, score);
    }
    return MTB_OK;
}

static bool is_better(int ply, const mtb_answer *a, const mtb_answer *b)
{
    return a->margin == b->margin ? a->first_score > b->first_score
                                  : mover_prefers(ply, a->margin, b->margin);
}

/* Lists each legal move that is solved, or whose first twin is, best first. */
static size_t rank_moves(const struct root_moves *root_moves, mtb_answer moves[MTB_MAX_MOVES])
{
    const struct search *search = &root_moves->prober->search;
    const struct node *root = &search->root;
    size_t count = 0;
    for (uint32_t cells = root->empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells), twin = first_twin_cell(root_moves->position, cell);
        for (int pick = 0; pick < root->empties; pick++) {
            if (!root_moves->solved[move_of(twin, pick)])
                continue;
            mtb_answer move = root_moves->answers[move_of(twin, pick)];
            move.move = public_move(&search->geometry, root, move_of(cell, pick));
            size_t at = count++; /* insertion keeps equal moves in their order */
            for (; at > 0 && is_better(root->ply, &move, &moves[at - 1]); at--)
                moves[at] = moves[at - 1];
            moves[at] = move;
        }
    }
    return count;
}

/* The moves' progress goes on from that of the position, whose bounds still hold. */
static struct progress progress_of_moves(const struct root_moves *root_moves, uint64_t steps)
{
    struct progress progress = progress_start(root_moves->prober, steps);
    progress.stopwatch = root_moves->prober->stopwatch;
    progress.so_far = root_moves->prober->search.progress;
    progress.so_far.total = steps;
    return progress;
}

static mtb_status solve_moves(struct root_moves *root_moves, work_fn *find)
{
    mtb_prober *prober = root_moves->prober;
    const struct node *root = &prober->search.root;
    struct progress progress =
        progress_of_moves(root_moves, root_moves->count * (root_moves->with_scores ? 2 : 1));
    struct job job = {
        .count = root_moves->count, .context = root_moves, .cost = cost_of_move, .work = find};
    mtb_status status = pool_run(&progress, &job);
    if (status == MTB_OK && root_moves->with_scores) {
        job.work = find_scores;
        /* Final scores take a walk to the end, past about empties^2 moves at each step. */
        root_moves->cost *= (uint64_t)root->empties * root->empties * root->empties;
        status = pool_run(&progress, &job);
    }
    progress.so_far.seconds = clock_seconds() - root_moves->started;
    prober_keep_progress(prober, progress.so_far);
    return status;
}

/* Says how far the work got, and not which of its searches was the last. */
static mtb_status explain_time_limit(const struct root_moves *root_moves)
{
    size_t solved = 0;
    for (size_t item = 0; item < root_moves->count; item++)
        solved += root_moves->solved[root_moves->distinct[item]];
    return FAIL(&root_moves->prober->error, MTB_TIME_LIMIT,
                "the search reached its time limit of %g s, with the outcomes of %zu of %zu "
                "different moves%s",
                root_moves->prober->limits.time_limit, solved, root_moves->count,
                solved == root_moves->count ? ", but not all their final scores" : "");
}

/* For a root that has its own answer. */
static mtb_status list_moves(struct root_moves *root_moves, work_fn *find,
                             mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    struct search *search = &root_moves->prober->search;
    const struct node *root = &search->root;
    root_moves->started = root_moves->prober->stopwatch.started;
    root_moves->count =
        moves_in_order(root, node_distinct_cells(&search->geometry, root), root_moves->distinct);
    /* Two moves' searches meet three plies below the root. */
    bool shares = root->empties - 3 >= SHARED_TT_EMPTIES && prober_threads(root_moves->prober) > 1;
    /* If there is no memory for it, the threads do without. */
    root_moves->shared = shares ? shared_tt_new(search->geometry.board) : NULL;
    mtb_status status = solve_moves(root_moves, find);
    free(root_moves->shared);
    *count = rank_moves(root_moves, moves);
    TRY(status == MTB_TIME_LIMIT ? explain_time_limit(root_moves) : status);
    if (moves[0].margin != root_moves->answer->margin)
        return refuse_margin(search, root);
    mtb_source source = root_moves->answer->source;
    *root_moves->answer = moves[0];
    root_moves->answer->source = source;
    return MTB_OK;
}

static mtb_status rate_by_margin(mtb_prober *prober, const mtb_position *position, unsigned flags,
                                 mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    *count = 0;
    TRY(answer_root(prober, position, flags, answer));
    if (prober->search.root.empties == 0)
        return mtb_best(prober, position, flags, answer);
    struct root_moves root_moves = {.prober = prober,
                                    .position = position,
                                    .answer = answer,
                                    .with_scores = !(flags & MTB_MARGIN_ONLY)};
    TRY(estimate_moves(&root_moves));
    return list_moves(&root_moves, find_outcomes, moves, count);
}

static mtb_status rate_by_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                                 mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    const struct search *search = &prober->search;
    struct root_moves root_moves = {.prober = prober,
                                    .position = position,
                                    .answer = answer,
                                    .winners_only = true,
                                    .handicap = handicap};
    *count = 0;
    TRY(resolve_handicap(prober, &(mtb_position){position->board}, &root_moves.handicap));
    TRY(answer_root_winner(prober, position, root_moves.handicap, answer));
    if (search->root.empties == 0)
        return MTB_OK;
    bool mover_loses = answer->margin == -node_sign(&search->root);
    if (mover_loses || certain_winner(search, root_moves.handicap))
        return list_moves(&root_moves, copy_winner, moves, count);
    TRY(estimate_moves(&root_moves));
    return list_moves(&root_moves, find_outcomes, moves, count);
}

mtb_status mtb_moves(mtb_prober *prober, const mtb_position *position, unsigned flags,
                     mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    return prober_conclude(prober, rate_by_margin(prober, position, flags, answer, moves, count));
}

mtb_status mtb_move_winners(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                            mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    return prober_conclude(prober,
                           rate_by_winner(prober, position, handicap, answer, moves, count));
}
