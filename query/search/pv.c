#include "query/search/pv.h"

#include "base/error.h"
#include "query/search/root.h"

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

mtb_status pv_move(struct search *search, const struct node *node, int32_t margin, unsigned *best,
                   int32_t *first_score)
{
    uint8_t moves[MTB_MAX_MOVES];
    size_t count = moves_in_order(node, node_distinct_cells(&search->geometry, node), moves);
    int32_t highest = MTB_NO_SCORE, reply = -margin * node_sign(node);
    TRY(search_prepare_moves(search, node, 1));
    for (size_t i = 0; i < count; i++) {
        struct node child;
        node_play(&search->geometry, node, moves[i], &child);
        /* Some move keeps it. If the table is wrong about that, the full board shows it. */
        bool must_keep = i + 1 == count && highest == MTB_NO_SCORE && first_score;
        bool keeps_margin = must_keep || search_window(search, &child, reply, reply + 1) == reply;
        TRY(search->status);
        if (!keeps_margin)
            continue;
        if (!first_score) {
            *best = moves[i];
            return MTB_OK;
        }
        int32_t score;
        TRY(pv_score(search, &child, margin, &score));
        if (score > highest) {
            *first_score = highest = score;
            *best = moves[i];
        }
    }
    return highest == MTB_NO_SCORE ? refuse_margin(search, node) : MTB_OK;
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
    struct bounds known = tt_probe(&search->final_scores, key);
    *first_score = known.upper;
    if (known.upper != NO_BOUNDS.upper)
        return known.lower == margin ? MTB_OK : refuse_margin(search, node);
    TRY(pv_move(search, node, margin, &best, first_score));
    tt_store(&search->final_scores, key, (struct bounds){margin, *first_score});
    return MTB_OK;
}
