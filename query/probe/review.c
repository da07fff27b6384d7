/* The review of one game. A perfect move keeps the margin, so each change in it is a mover's
 * loss. */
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

/* It goes from the last move to the first, so that each search can use what the one before
 * proved. */
static mtb_status review_game(mtb_prober *prober, const mtb_game *game, int32_t handicap,
                              mtb_review *review)
{
    mtb_position positions[MTB_MAX_CELLS + 1];
    mtb_answer last;
    TRY(game_replay(game, positions, &prober->error));
    TRY(answer_root(prober, &positions[game->count], MTB_MARGIN_ONLY, &last));
    *review = (mtb_review){.margin = last.margin,
                           .count = game->count,
                           .decisive = -1,
                           .final_position = positions[game->count]};
    for (int i = game->count - 1; i >= 0; i--) {
        review->moves[i] = (mtb_reviewed_move){.move = game->moves[i], .margin = review->margin};
        TRY(rate_move(prober, &positions[i], &review->moves[i], &review->margin));
    }
    review->handicap = handicap == MTB_EVEN ? review->margin : handicap;
    review->winner = winner_under(review->margin, review->handicap);
    for (int i = 0; i < game->count; i++) {
        mtb_reviewed_move *move = &review->moves[i];
        move->winner = (int8_t)winner_under(move->margin, review->handicap);
        move->blunder = move->winner != (i > 0 ? move[-1].winner : review->winner);
        review->decisive = move->blunder ? i : review->decisive;
        *(move->first_moves ? &review->first_loss : &review->second_loss) += move->loss;
    }
    return MTB_OK;
}

mtb_status mtb_review_game(mtb_prober *prober, const mtb_game *game, int32_t handicap,
                           mtb_review *review)
{
    RETRY_WITH_LESS_MEMORY(prober, review_game(prober, game, handicap, review));
}
