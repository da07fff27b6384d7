/* One question about many positions, or the reviews of many games. Their results wait in a ring
 * until they are handed over. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/cost.h"
#include "query/probe/pool.h"

enum {
    RING_ANSWERS = 16384,
    RING_DETAILS = 1024,
    /* With fewer positions than this for each thread, the threads share each position's moves. */
    LISTS_PER_THREAD = 8
};

struct outcome {
    mtb_status status;
    mtb_answer answer;
    int32_t handicap;
    size_t move_count;
    struct failure {
        mtb_progress progress;
        char message[];
    } * failure; /* NULL if it did not fail, or there was no memory for this */
};

/* One call of mtb_ask or mtb_review_games, on the main thread's stack. An entry of the ring belongs
 * to the thread that answers its position, and then to the main thread, which delivers it. */
struct batch {
    mtb_prober *prober;
    mtb_question question;
    int32_t handicap;
    const mtb_position *positions; /* or else */
    const mtb_game *games;
    size_t count;
    mtb_result_fn *take;
    void *context;
    struct outcome *ring;
    union details {
        mtb_answer moves[MTB_MAX_MOVES];
        mtb_review review;
    } * details; /* beside the ring, if the results have any */
    size_t ring_mask;
};

static bool lists_moves(mtb_question question)
{
    return question == MTB_ASK_MOVES || question == MTB_ASK_MOVE_MARGINS ||
           question == MTB_ASK_MOVE_WINNERS;
}

/* Most moves lose something, and then a best move is looked for. */
static uint64_t cost_of_game(void *context, size_t item)
{
    const struct batch *batch = context;
    const mtb_game *game = &batch->games[item];
    uint64_t cost = 1;
    for (int first = mtb_ply(&game->start), ply = first;
         first >= 0 && ply <= first + game->count && ply < board_cells(game->start.board); ply++)
        cost += moves_cost(batch->prober, game->start.board, ply);
    return cost;
}

static uint64_t cost_of_position(void *context, size_t item)
{
    const struct batch *batch = context;
    const mtb_position *position = &batch->positions[item];
    if (!board_is_valid(position->board))
        return 1;
    /* In bytes and without a branch, this count is a few vector instructions. */
    uint8_t cells = (uint8_t)board_cells(position->board), ply = 0;
    for (uint8_t cell = 0; cell < MTB_MAX_CELLS; cell++)
        ply += (cell < cells) & (position->cells[cell] != 0);
    if (batch->question == MTB_ASK_MARGIN || batch->question == MTB_ASK_WINNER)
        return margin_cost(batch->prober, position->board, ply,
                           batch->question == MTB_ASK_MARGIN ? NEED_MARGIN : NEED_TEST);
    if (batch->question == MTB_ASK_BEST || batch->question == MTB_ASK_MOVES)
        return scores_cost(batch->prober, position->board, ply);
    return moves_cost(batch->prober, position->board, ply);
}

static mtb_status ask_about(const struct batch *batch, mtb_prober *worker, size_t item,
                            struct outcome *outcome)
{
    union details *details = batch->details ? &batch->details[item & batch->ring_mask] : NULL;
    if (batch->games && details) {
        TRY(mtb_review_game(worker, &batch->games[item], batch->handicap, &details->review));
        outcome->handicap = details->review.handicap;
        return MTB_OK;
    }
    const mtb_position *position = &batch->positions[item];
    mtb_answer *answer = &outcome->answer, *moves = details ? details->moves : NULL;
    size_t *count = &outcome->move_count;
    bool is_about_winners =
        batch->question == MTB_ASK_WINNER || batch->question == MTB_ASK_MOVE_WINNERS;
    outcome->handicap = is_about_winners ? batch->handicap : 0;
    TRY(prober_conclude(
        worker, resolve_handicap(worker, &(mtb_position){position->board}, &outcome->handicap)));
    switch (batch->question) {
    case MTB_ASK_MARGIN:
        return mtb_margin(worker, position, answer);
    case MTB_ASK_WINNER:
        return mtb_winner(worker, position, outcome->handicap, answer);
    case MTB_ASK_BEST:
        return mtb_best(worker, position, 0, answer);
    case MTB_ASK_BEST_MARGIN:
        return mtb_best(worker, position, MTB_MARGIN_ONLY, answer);
    case MTB_ASK_MOVES:
        return mtb_moves(worker, position, 0, answer, moves, count);
    case MTB_ASK_MOVE_MARGINS:
        return mtb_moves(worker, position, MTB_MARGIN_ONLY, answer, moves, count);
    default:
        return mtb_move_winners(worker, position, outcome->handicap, answer, moves, count);
    }
}

static void keep_failure(struct outcome *outcome, const mtb_prober *worker)
{
    size_t bytes = strlen(worker->error.message) + 1;
    outcome->failure = malloc(sizeof *outcome->failure + bytes);
    if (!outcome->failure) {
        outcome->status = MTB_NO_MEMORY;
        return;
    }
    outcome->failure->progress = *mtb_prober_progress(worker);
    memcpy(outcome->failure->message, worker->error.message, bytes);
}

static mtb_status answer_positions(void *context, mtb_prober *worker, size_t first, size_t end)
{
    const struct batch *batch = context;
    for (size_t item = first; item < end; item++) {
        struct outcome *outcome = &batch->ring[item & batch->ring_mask];
        outcome->status = ask_about(batch, worker, item, outcome);
        if (outcome->status == MTB_CANCELLED)
            return outcome->status;
        if (outcome->status != MTB_OK)
            keep_failure(outcome, worker);
    }
    return MTB_OK;
}

static bool deliver_result(void *context, size_t item)
{
    const struct batch *batch = context;
    struct outcome *outcome = &batch->ring[item & batch->ring_mask];
    struct failure *failure = outcome->failure;
    const union details *details = batch->details ? &batch->details[item & batch->ring_mask] : NULL;
    mtb_result result = {
        .index = item,
        .position = batch->games ? &batch->games[item].start : &batch->positions[item],
        .status = outcome->status,
        .message = failure           ? failure->message
                   : outcome->status ? mtb_strerror(outcome->status)
                                     : "",
        .progress = failure ? &failure->progress : NULL,
        .answer = outcome->answer,
        .moves = details && !batch->games ? details->moves : NULL,
        .move_count = outcome->move_count,
        .review = details && batch->games ? &details->review : NULL,
        .handicap = outcome->handicap,
    };
    bool goes_on = batch->take(batch->context, &result);
    if (failure) {
        free(failure);
        outcome->failure = NULL;
    }
    return goes_on;
}

static mtb_status answer_all(struct batch *batch)
{
    mtb_prober *prober = batch->prober;
    bool lists = lists_moves(batch->question), has_details = lists || batch->games;
    size_t length = 1;
    while (length < smaller(batch->count, has_details ? RING_DETAILS : RING_ANSWERS))
        length *= 2;
    batch->ring = calloc(length, sizeof *batch->ring);
    batch->details = has_details ? malloc(length * sizeof *batch->details) : NULL;
    batch->ring_mask = length - 1;
    struct job job = {.count = batch->count,
                      .context = batch,
                      .cost = batch->games ? cost_of_game : cost_of_position,
                      .work = answer_positions,
                      .deliver = deliver_result,
                      .backlog = length,
                      .alone = lists && batch->count < LISTS_PER_THREAD * prober_threads(prober)};
    struct progress progress = progress_start(prober, batch->count);
    mtb_status status = batch->ring && (batch->details || !has_details)
                            ? pool_run(&progress, &job)
                            : FAIL_MEMORY(&prober->error);
    for (size_t i = 0; status != MTB_OK && batch->ring && i < length; i++)
        free(batch->ring[i].failure);
    free(batch->ring);
    free(batch->details);
    return status;
}

mtb_status mtb_ask(mtb_prober *prober, mtb_question question, int32_t handicap,
                   const mtb_position *positions, size_t count, mtb_result_fn *take, void *context)
{
    if ((unsigned)question > MTB_ASK_MOVE_WINNERS)
        return FAIL(&prober->error, MTB_BAD_INPUT, "unknown question %d", (int)question);
    struct batch batch = {prober,         question,     handicap,          positions,
                          .count = count, .take = take, .context = context};
    return prober_conclude(prober, answer_all(&batch));
}

mtb_status mtb_review_games(mtb_prober *prober, int32_t handicap, const mtb_game *games,
                            size_t count, mtb_result_fn *take, void *context)
{
    struct batch batch = {prober,         .handicap = handicap, .games = games,
                          .count = count, .take = take,         .context = context};
    return prober_conclude(prober, answer_all(&batch));
}
