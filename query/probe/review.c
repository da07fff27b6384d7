/* The review of one game. A perfect move keeps the margin, so each change in it is a mover's
 * loss. */
#include <stdio.h>

#include "base/error.h"
#include "query/probe/answer.h"
#include "query/rules/position.h"
#include "query/search/pv.h"

static int winner_under(int32_t margin, int32_t handicap)
{
    return (margin > handicap) - (margin < handicap);
}

/* Sets `margin` to that of the position before the move, from which the move's loss follows. */
static mtb_status rate_move(mtb_prober *prober, const mtb_position *before,
                            mtb_reviewed_move *rated, int32_t *margin)
{
    struct search *search = &prober->search;
    mtb_answer answer;
    unsigned best = 0;
    TRY(answer_root(prober, before, MTB_MARGIN_ONLY, &answer));
    *margin = answer.margin;
    rated->first_moves = first_player_moves(search->root.ply);
    rated->loss = (answer.margin - rated->margin) * node_sign(&search->root);
    if (rated->loss <= 0)
        return rated->loss == 0 ? MTB_OK : refuse_margin(search, &search->root);
    TRY(pv_move(search, &search->root, answer.margin, &best, NULL));
    rated->best = public_move(&search->geometry, &search->root, best);
    return MTB_OK;
}

/* Says at which move a search was stopped: `index` is its place in the game, or -1 for the start.
 */
static mtb_status name_move(mtb_prober *prober, mtb_status status, const mtb_game *game, int index)
{
    char where[32] = "the start";
    if (status != MTB_OK && index >= 0) {
        mtb_move move = game->moves[index];
        (void)snprintf(where, sizeof where, "move %d, r%dc%d=%d", mtb_ply(&game->start) + index + 1,
                       move.row, move.col, move.number);
    }
    return stopped_elsewhere(prober, status, where);
}

/* It goes from the last move to the first, so that each search can use what the one before
 * proved. */
static mtb_status rate_moves_backwards(mtb_prober *prober, const mtb_game *game,
                                       const mtb_position *positions, mtb_review *review)
{
    mtb_answer last;
    TRY(name_move(prober, answer_root(prober, &positions[game->count], MTB_MARGIN_ONLY, &last),
                  game, game->count - 1));
    int32_t margin = review->margin = last.margin;
    for (int i = game->count - 1; i >= 0; i--) {
        review->moves[i] = (mtb_reviewed_move){.move = game->moves[i], .margin = margin};
        TRY(name_move(prober, rate_move(prober, &positions[i], &review->moves[i], &margin), game,
                      i));
    }
    review->start_margin = margin;
    return MTB_OK;
}

static void name_winners(mtb_review *review)
{
    review->winner = review->start_winner = winner_under(review->start_margin, review->handicap);
    for (int i = 0; i < review->count; i++) {
        mtb_reviewed_move *move = &review->moves[i];
        int winner = winner_under(move->margin, review->handicap);
        move->winner = (int8_t)winner;
        move->blunder = winner != review->winner;
        review->winner = winner;
        review->decisive = move->blunder ? i : review->decisive;
        *(move->first_moves ? &review->first_loss : &review->second_loss) += move->loss;
    }
    if (review->decisive >= 0)
        review->decided_at = mtb_ply(&review->start_position) + review->decisive + 1;
}

static mtb_status review_game(mtb_prober *prober, const mtb_game *game, int32_t handicap,
                              mtb_review *review)
{
    mtb_position positions[MTB_MAX_CELLS + 1];
    TRY(game_replay(game, positions, &prober->error));
    const mtb_position *last = &positions[game->count];
    *review = (mtb_review){.finished = mtb_ply(last) == board_cells(last->board),
                           .first_score = MTB_NO_SCORE,
                           .second_score = MTB_NO_SCORE,
                           .final_position = *last,
                           .start_position = game->start,
                           .decisive = -1,
                           .count = game->count};
    if (review->finished)
        board_scores(last, &review->first_score, &review->second_score);
    TRY(rate_moves_backwards(prober, game, positions, review));
    mtb_game counted = *game;
    if (!game->has_handicap && game->handicap == 0)
        counted.handicap = handicap;
    TRY(resolve_handicap(prober, &game->start, &counted.handicap));
    review->handicap = counted.handicap;
    name_winners(review);
    mtb_format_game(&counted, review->record);
    return MTB_OK;
}

mtb_status mtb_review_game(mtb_prober *prober, const mtb_game *game, int32_t handicap,
                           mtb_review *review)
{
    return prober_conclude(prober, review_game(prober, game, handicap, review));
}
