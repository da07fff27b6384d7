/* An opponent of a chosen strength. A weaker one draws moves until one is good enough, which is as
 * fair as rating them all, and needs only a null window for each. */
#include "base/clock.h"
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/probe/draws.h"
#include "query/rules/position.h"
#include "query/rules/scores.h"
#include "query/search/pv.h"
#include "query/search/root.h"

/* The most that one move may lose. The longer lines set the size of a mistake. */
static int32_t slack_of(mtb_level level, mtb_board board)
{
    int64_t on_3x3 = level == MTB_GOOD ? 20 : 100;
    return (int32_t)(on_3x3 * typical_product(board, (int)smaller(board.rows, board.cols)) /
                     typical_product((mtb_board){3, 3}, 3));
}

/* Of the search's root. `most` is the most that a move may leave the other player, or NULL. */
static mtb_status draw_move(struct search *search, uint64_t seed, const int32_t *most,
                            mtb_move *move)
{
    const struct node *root = &search->root;
    uint8_t moves[MTB_MAX_MOVES];
    uint64_t key = split_mix(split_mix(seed, 1), (uint64_t)root->ply + 1);
    for (size_t left = moves_in_order(root, node_distinct_cells(&search->geometry, root), moves);
         left > 0; left--) {
        uint8_t *drawn = &moves[draw_below(left, key, left)];
        struct node child;
        node_play(&search->geometry, root, *drawn, &child);
        *move = public_move(&search->geometry, root, *drawn);
        if (!most || search_window(search, &child, *most, *most + 1) == *most)
            return search->status;
        *drawn = moves[left - 1];
    }
    return refuse_margin(search, root);
}

static mtb_status choose_move(mtb_prober *prober, const mtb_position *position, mtb_level level,
                              uint64_t seed, mtb_move *move)
{
    struct search *search = &prober->search;
    mtb_answer answer;
    if ((unsigned)level > MTB_RANDOM)
        return FAIL(&prober->error, MTB_BAD_INPUT, "unknown level %d", (int)level);
    TRY(position_check(position, &prober->error));
    *move = (mtb_move){0};
    if (mtb_ply(position) == board_cells(position->board))
        return MTB_OK;
    if (level == MTB_RANDOM) {
        struct question question = prober_question(prober, position);
        prober_begin(prober, &question, clock_seconds());
        return draw_move(search, seed, NULL, move);
    }
    if (level == MTB_PERFECT) {
        TRY(mtb_best(prober, position, 0, &answer));
        *move = answer.move;
        return MTB_OK;
    }
    TRY(answer_root(prober, position, MTB_MARGIN_ONLY, &answer));
    TRY(search_prepare_moves(search, &search->root, 1));
    int32_t most = slack_of(level, position->board) - answer.margin * node_sign(&search->root);
    return draw_move(search, seed, &most, move);
}

mtb_status mtb_choose_move(mtb_prober *prober, const mtb_position *position, mtb_level level,
                           uint64_t seed, mtb_move *move)
{
    return prober_conclude(prober, choose_move(prober, position, level, seed, move));
}
