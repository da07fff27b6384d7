#include "query/search/pv.h"

#include "base/error.h"
#include "query/search/root.h"

enum {
    COSTLY_PROOF_EMPTIES = 10
};

size_t moves_in_order(const struct node *node, uint32_t cells, uint8_t moves[MTB_MAX_MOVES])
{
    size_t count = 0;
    for (; cells; cells &= cells - 1)
        for (int pick = 0; pick < node->empties; pick++)
            moves[count++] = (uint8_t)move_of(__builtin_ctz(cells), pick);
    return count;
}

/* Only a table with valid checksums on wrong values gets here. */
mtb_status refuse_margin(struct search *search, const struct node *node)
{
    mtb_position position = node_position(&search->geometry, node);
    char text[MTB_POSITION_TEXT];
    return FAIL(search->error, MTB_CORRUPT,
                "a table of %dx%d has a wrong value: no game bears out the margin of %s",
                position.board.rows, position.board.cols, mtb_format_position(&position, text));
}

/* Some move keeps the margin, so if every other has failed, the last needs no proof. The best move
 * of the last position like this one is the likeliest, and goes to the end. */
static void put_likeliest_last(const struct search *search, const struct node *node, uint8_t *moves,
                               size_t count)
{
    struct placing likeliest = search->ordering.pv_moves[node->empties];
    for (size_t i = 0; i + 1 < count; i++) {
        uint8_t move = moves[i];
        if (move_cell(move) == likeliest.cell &&
            node->unused[move_pick(move)] == likeliest.number) {
            moves[i] = moves[i + 1];
            moves[i + 1] = move;
        }
    }
}

mtb_status pv_move(struct search *search, const struct node *node, int32_t margin, unsigned *best,
                   int32_t *first_score)
{
    uint8_t moves[MTB_MAX_MOVES];
    size_t count = moves_in_order(node, node_distinct_cells(&search->geometry, node), moves);
    int32_t highest = MTB_NO_SCORE, reply = -margin * node_sign(node);
    /* The walk to the final scores shows up a wrong margin, even where a proof is skipped. */
    bool skips_last_proof = first_score && node->empties >= COSTLY_PROOF_EMPTIES;
    if (skips_last_proof)
        put_likeliest_last(search, node, moves, count);
    TRY(search_prepare_moves(search, node));
    for (size_t i = 0; i < count; i++) {
        struct node child;
        node_play(&search->geometry, node, moves[i], &child);
        bool is_only_one_left = i + 1 == count && highest == MTB_NO_SCORE;
        bool keeps_margin = (skips_last_proof && is_only_one_left) ||
                            search_window(search, &child, reply, reply + 1) == reply;
        TRY(search->status);
        if (!keeps_margin)
            continue;
        if (!first_score) {
            *best = moves[i];
            return MTB_OK;
        }
        int32_t score;
        TRY(pv_score(search, &child, margin, &score));
        if (score > highest || (score == highest && moves[i] < *best)) {
            *first_score = highest = score;
            *best = moves[i];
        }
    }
    if (highest == MTB_NO_SCORE)
        return refuse_margin(search, node);
    search->ordering.pv_moves[node->empties] =
        (struct placing){(uint8_t)move_cell(*best), node->unused[move_pick(*best)]};
    return MTB_OK;
}

mtb_status pv_score(struct search *search, const struct node *node, int32_t margin,
                    int32_t *first_score)
{
    unsigned best = 0;
    if (node->empties == 0) {
        mtb_position full = node_position(&search->geometry, node);
        int32_t second_score;
        board_scores(&full, first_score, &second_score);
        return *first_score - second_score == margin ? MTB_OK : refuse_margin(search, node);
    }
    if (node->empties <= CLOSED_FORM_EMPTIES)
        return pv_move(search, node, margin, &best, first_score);
    uint64_t key = tt_key(search->geometry.board, node->empties, search_index(search, node));
    TRY(search->status);
    *first_score = tt_probe(&search->final_scores, key).lower;
    if (*first_score >= 0)
        return MTB_OK;
    TRY(pv_move(search, node, margin, &best, first_score));
    tt_store(&search->final_scores, key, (struct bounds){*first_score, *first_score});
    return MTB_OK;
}
