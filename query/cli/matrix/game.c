#include "query/cli/matrix/game.h"

#include <signal.h>
#include <string.h>

#include "query/cli/matrix/call.h"

typedef void handler_fn(int number);

static mtb_prober *searching; /* for the handler of Ctrl-C */

static void interrupt(int number)
{
    (void)number;
    mtb_prober_cancel(searching); /* NOLINT(bugprone-signal-handler): its header allows this */
}

/* From here to `conclude`, Ctrl-C stops the call. Returns the handler to put back. */
static handler_fn *begin(struct game *game, int ply)
{
    fflush(stdout);
    searching = game->session->prober;
    handler_fn *usual = signal(SIGINT, interrupt);
    begin_call(game->session, &game->positions[ply], "moves");
    return usual;
}

static mtb_status conclude(struct game *game, int ply, handler_fn *usual, mtb_status status,
                           bool scored)
{
    (void)signal(SIGINT, usual);
    mtb_prober_resume(searching);
    return end_call(game->session, &(mtb_result){.position = &game->positions[ply]}, status,
                    scored);
}

mtb_game game_record(const struct game *game)
{
    mtb_game record = {game->positions[game->first_ply],
                       .count = (uint8_t)(game->ply - game->first_ply), .handicap = game->handicap};
    memcpy(record.moves, game->moves + game->first_ply, record.count * sizeof *record.moves);
    return record;
}

mtb_status game_review(struct game *game, mtb_review *review)
{
    mtb_game record = game_record(game);
    handler_fn *usual = begin(game, game->first_ply);
    game->session->meter.hides_margin = true;
    return conclude(game, game->first_ply, usual, mtb_review_game(searching, &record, 0, review),
                    false);
}

mtb_status game_best(struct game *game, int ply, mtb_answer *answer)
{
    unsigned flags = ply < game->cells ? session_flags(game->session) : 0;
    handler_fn *usual = begin(game, ply);
    return conclude(game, ply, usual, mtb_best(searching, &game->positions[ply], flags, answer),
                    !flags);
}

mtb_status game_list_moves(struct game *game, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    const mtb_position *position = &game->positions[game->ply];
    mtb_answer best;
    handler_fn *usual = begin(game, game->ply);
    mtb_status status = mtb_moves(searching, position, MTB_MARGIN_ONLY, &best, moves, count);
    *count = drop_twins(position, moves, *count);
    return conclude(game, game->ply, usual, status, false);
}

/* Under --margin-only, perfect play leaves out the tie-break, as a hint does. */
mtb_status game_choose_move(struct game *game, mtb_move *move)
{
    mtb_level level = (mtb_level)option(game->session, OPT_OPPONENT)->number;
    if (level == MTB_PERFECT && session_flags(game->session)) {
        mtb_answer best;
        TRY(game_best(game, game->ply, &best));
        *move = best.move;
        return MTB_OK;
    }
    handler_fn *usual = begin(game, game->ply);
    return conclude(
        game, game->ply, usual,
        mtb_choose_move(searching, &game->positions[game->ply], level, game->seed, move),
        level == MTB_PERFECT);
}
