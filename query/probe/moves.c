/* Every move of a position. Moves that differ only by a swap of two empty lines are twins, and only
 * the first of them is worked out. The threads share the moves: first for their margins, and then
 * for their final scores, so that a call that is stopped has as many margins as it could find. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/pool.h"
#include "query/rules/position.h"
#include "query/search/pv.h"
#include "query/search/root.h"

/* The work on one position's moves, which the threads share. */
struct sheet {
    mtb_prober *lead;
    const mtb_position *position;
    mtb_answer *answer; /* the position's own */
    int32_t handicap;
    double started;  /* one time limit covers it all */
    uint64_t effort; /* of one move */
    bool searches;   /* for the moves' margins, or else it looks them up */

    size_t count;
    uint8_t distinct[MTB_MAX_MOVES];
    /* By move, as the search numbers them. */
    mtb_answer answers[MTB_MAX_MOVES];
    bool solved[MTB_MAX_MOVES];
};

static uint64_t effort_of_move(void *context, size_t item)
{
    const struct sheet *sheet = context;
    (void)item;
    return sheet->effort;
}

/* For moves that have to be worked out. The next table is opened first, because margin_effort would
 * take a failure to open it for a ply that has none. */
static mtb_status weigh_moves(struct sheet *sheet)
{
    mtb_prober *lead = sheet->lead;
    mtb_board board = sheet->position->board;
    int ply = lead->search.root.ply + 1;
    const struct table *next;
    TRY(tables_find(lead->tables, ply_id(board, ply), &next, &lead->error));
    sheet->effort = margin_effort(lead->tables, board, ply);
    sheet->searches = sheet->effort > 1;
    return MTB_OK;
}

/* Readies a worker for the sheet's moves. The lead's search has the position already. */
static mtb_status join_in(const struct sheet *sheet, mtb_prober *worker)
{
    struct search *search = &worker->search;
    if (worker != sheet->lead) {
        search_begin(search, sheet->position);
        search->started = sheet->started;
    }
    if (sheet->searches) /* lookups have no time limit */
        search_poll(search);
    return search_prepare_moves(search, &search->root);
}

static mtb_status find_margins(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct sheet *sheet = context;
    struct search *search = &worker->search;
    const struct node *root = &search->root;
    TRY(join_in(sheet, worker));
    /* No move is better than the position's margin, which halves the window. One more than that
     * shows up a table with a wrong value. */
    int32_t least = -sheet->answer->margin * node_sign(root) - 1,
            most = board_max_score(sheet->position->board) + 1;
    for (size_t item = first; item < end; item++) {
        unsigned move = sheet->distinct[item];
        struct node child;
        node_play(&search->geometry, root, move, &child);
        int32_t margin = search_window(search, &child, least, most) * node_sign(&child);
        TRY(search->status);
        sheet->answers[move] = margin_answer(margin, was_probed(search, &child));
        sheet->solved[move] = true;
    }
    return MTB_OK;
}

static mtb_status find_winners(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct sheet *sheet = context;
    struct search *search = &worker->search;
    TRY(join_in(sheet, worker));
    for (size_t item = first; item < end; item++) {
        unsigned move = sheet->distinct[item];
        struct node child;
        node_play(&search->geometry, &search->root, move, &child);
        int winner = search_winner(search, &child, sheet->handicap);
        TRY(search->status);
        sheet->answers[move] = margin_answer(winner, was_probed(search, &child));
        sheet->solved[move] = true;
    }
    return MTB_OK;
}

/* For a position in which no move changes the winner. */
static mtb_status copy_winner(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct sheet *sheet = context;
    (void)worker;
    for (size_t item = first; item < end; item++) {
        sheet->answers[sheet->distinct[item]] = *sheet->answer;
        sheet->solved[sheet->distinct[item]] = true;
    }
    return MTB_OK;
}

static mtb_status find_scores(void *context, mtb_prober *worker, size_t first, size_t end)
{
    struct sheet *sheet = context;
    struct search *search = &worker->search;
    TRY(join_in(sheet, worker));
    for (size_t item = first; item < end; item++) {
        mtb_answer *answer = &sheet->answers[sheet->distinct[item]];
        struct node child;
        int32_t score;
        node_play(&search->geometry, &search->root, sheet->distinct[item], &child);
        TRY(perfect_score(search, &child, answer->margin, &score));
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
static size_t rank_moves(const struct sheet *sheet, mtb_answer moves[MTB_MAX_MOVES])
{
    const struct search *search = &sheet->lead->search;
    const struct node *root = &search->root;
    size_t count = 0;
    for (uint32_t cells = root->empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells), twin = first_twin_cell(sheet->position, cell);
        for (int pick = 0; pick < root->empties; pick++) {
            if (!sheet->solved[move_of(twin, pick)])
                continue;
            mtb_answer move = sheet->answers[move_of(twin, pick)];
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
static struct watch watch_sheet(const struct sheet *sheet, uint64_t steps)
{
    const struct search *search = &sheet->lead->search;
    struct watch watch = watch_start(sheet->lead, steps);
    watch.started = sheet->started;
    watch.progress = search->progress;
    watch.progress.total = steps;
    watch.next_report = search->next_report;
    return watch;
}

static mtb_status fill_sheet(struct sheet *sheet, work_fn *find, bool with_scores)
{
    mtb_prober *lead = sheet->lead;
    const struct node *root = &lead->search.root;
    struct watch watch = watch_sheet(sheet, sheet->count * (with_scores ? 2 : 1));
    struct job job = {
        .count = sheet->count, .context = sheet, .effort = effort_of_move, .work = find};
    mtb_status status = job_run(&watch, &job);
    if (status == MTB_OK && with_scores) {
        job.work = find_scores;
        /* Final scores take a walk to the end, past about empties^2 moves at each step. */
        sheet->effort *= (uint64_t)root->empties * root->empties * root->empties;
        status = job_run(&watch, &job);
    }
    lead->search.progress = watch.progress;
    lead->search.progress.seconds = clock_seconds() - sheet->started;
    return status;
}

/* Says how far the work got, and not which of its searches was the last. */
static mtb_status explain_time_limit(const struct sheet *sheet)
{
    size_t solved = 0;
    for (size_t item = 0; item < sheet->count; item++)
        solved += sheet->solved[sheet->distinct[item]];
    return FAIL(&sheet->lead->error, MTB_TIME_LIMIT,
                "the search reached its time limit of %g s, with the outcomes of %zu of %zu "
                "different moves%s",
                sheet->lead->search.options.time_limit, solved, sheet->count,
                solved == sheet->count ? ", but not all their final scores" : "");
}

/* For a root that has its own answer. */
static mtb_status list_moves(struct sheet *sheet, work_fn *find, bool with_scores,
                             mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    struct search *search = &sheet->lead->search;
    const struct node *root = &search->root;
    sheet->started = search->started;
    sheet->count =
        moves_in_order(root, node_distinct_cells(&search->geometry, root), sheet->distinct);
    /* Two moves' searches meet three plies below the root. */
    bool shares = root->empties - 3 >= COMMONS_EMPTIES && team_size(sheet->lead) > 1;
    search->options.commons = shares ? calloc(1, sizeof(struct commons)) : NULL; /* or do without */
    mtb_status status = fill_sheet(sheet, find, with_scores);
    free(search->options.commons);
    search->options.commons = NULL;
    *count = rank_moves(sheet, moves);
    TRY(status == MTB_TIME_LIMIT ? explain_time_limit(sheet) : status);
    if (moves[0].margin != sheet->answer->margin)
        return refuse_margin(search, root);
    mtb_source source = sheet->answer->source;
    *sheet->answer = moves[0];
    sheet->answer->source = source;
    return MTB_OK;
}

static mtb_status rate_by_margin(mtb_prober *prober, const mtb_position *position, unsigned flags,
                                 mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    *count = 0;
    TRY(answer_root(prober, position, flags, answer));
    if (prober->search.root.empties == 0)
        return mtb_best(prober, position, flags, answer);
    struct sheet sheet = {.lead = prober, .position = position, .answer = answer};
    TRY(weigh_moves(&sheet));
    return list_moves(&sheet, find_margins, !(flags & MTB_MARGIN_ONLY), moves, count);
}

static mtb_status rate_by_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                                 mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    const struct search *search = &prober->search;
    struct sheet sheet = {.lead = prober,
                          .position = position,
                          .answer = answer,
                          .handicap = tame_handicap(handicap)};
    *count = 0;
    TRY(answer_root_winner(prober, position, sheet.handicap, answer));
    if (search->root.empties == 0)
        return MTB_OK;
    bool mover_loses = answer->margin == -node_sign(&search->root);
    if (mover_loses || certain_winner(search, sheet.handicap))
        return list_moves(&sheet, copy_winner, false, moves, count);
    TRY(weigh_moves(&sheet));
    return list_moves(&sheet, find_winners, false, moves, count);
}

mtb_status mtb_moves(mtb_prober *prober, const mtb_position *position, unsigned flags,
                     mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    RETURN_MAKING_ROOM(prober, rate_by_margin(prober, position, flags, answer, moves, count));
}

mtb_status mtb_move_winners(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                            mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    RETURN_MAKING_ROOM(prober, rate_by_winner(prober, position, handicap, answer, moves, count));
}
