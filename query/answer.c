/* Margins, best moves and lines, from tables where there are some and else by search. */

#include "format/base/error.h"
#include "query/notation/position.h"
#include "query/prober.h"
#include "query/search/perfect.h"
#include "query/search/solve.h"

static mtb_answer margin_answer(int32_t margin, bool from_table)
{
    return (mtb_answer){margin,
                        MTB_NO_SCORE,
                        MTB_NO_SCORE,
                        from_table ? MTB_FROM_TABLE : MTB_FROM_SEARCH,
                        {0, 0, 0}};
}

static void set_scores(mtb_answer *answer, int32_t first_score)
{
    answer->first_score = first_score;
    answer->second_score = first_score - answer->margin;
}

/* Whether the last value came straight from the node's own table. */
static bool was_probed(const struct search *search, const struct node *node)
{
    return search->horizon == node->ply;
}

static mtb_status begin(mtb_prober *prober, const mtb_position *position, unsigned flags,
                        mtb_answer *answer)
{
    if (flags & ~MTB_MARGIN_ONLY)
        return FAIL(&prober->error, MTB_BAD_INPUT, "unknown flags %#x", flags);
    TRY(position_check(position, &prober->error));
    int32_t margin;
    search_begin(&prober->search, position);
    TRY(search_root(&prober->search, &margin));
    *answer = margin_answer(margin, was_probed(&prober->search, &prober->search.root));
    return MTB_OK;
}

mtb_status mtb_margin(mtb_prober *prober, const mtb_position *position, mtb_answer *answer)
{
    struct placement placement;
    if (!placement_of(position, &placement))
        return position_check(position, &prober->error);
    const struct table *table;
    TRY(tables_find(prober->tables, ply_id(position->board, placement.ply), &table,
                    &prober->error));
    if (!table)
        return begin(prober, position, 0, answer);
    *answer = margin_answer(0, true);
    return cache_read(&prober->cache, table, index_of(&table->index, &placement), &answer->margin,
                      &prober->error);
}

static mtb_move public_move(const struct geometry *geometry, const struct node *node, unsigned move)
{
    int cell = move_cell(move), cols = geometry->board.cols;
    return (mtb_move){(uint8_t)(cell / cols + 1), (uint8_t)(cell % cols + 1),
                      node->unused[move_pick(move)]};
}

/* Completes the root's answer, and follows the best moves for at most `limit` plies. */
static mtb_status follow(mtb_prober *prober, unsigned flags, mtb_answer *answer, mtb_move *line,
                         size_t limit, size_t *count)
{
    const struct geometry *geometry = &prober->search.geometry;
    struct node node = prober->search.root;
    int32_t score = 0, *wanted = flags & MTB_MARGIN_ONLY ? NULL : &score;
    if (wanted && node.empties == 0)
        TRY(perfect_score(&prober->search, &node, answer->margin, wanted));
    for (*count = 0; node.empties > 0 && *count < limit; ++*count) {
        unsigned best = 0;
        TRY(perfect_move(&prober->search, &node, answer->margin, &best, wanted));
        line[*count] = public_move(geometry, &node, best);
        struct node parent = node;
        node_play(geometry, &parent, best, &node);
    }
    if (*count > 0)
        answer->move = line[0];
    if (wanted)
        set_scores(answer, score);
    return MTB_OK;
}

mtb_status mtb_best(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer)
{
    mtb_move move;
    size_t count;
    TRY(begin(prober, position, flags, answer));
    return follow(prober, flags, answer, &move, 1, &count);
}

mtb_status mtb_line(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer, mtb_move line[MTB_MAX_CELLS], size_t *count)
{
    TRY(begin(prober, position, flags, answer));
    return follow(prober, flags, answer, line, (size_t)MTB_MAX_CELLS, count);
}

static bool is_better(int ply, const mtb_answer *a, const mtb_answer *b)
{
    return a->margin == b->margin ? a->first_score > b->first_score
                                  : mover_prefers(ply, a->margin, b->margin);
}

mtb_status mtb_moves(mtb_prober *prober, const mtb_position *position, unsigned flags,
                     mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    TRY(begin(prober, position, flags, answer));
    struct search *search = &prober->search;
    const struct node *root = &search->root;
    uint8_t legal[MTB_MAX_MOVES];
    size_t legal_count = moves_in_order(root, root->empty, legal);
    if (legal_count == 0)
        return follow(prober, flags, answer, &answer->move, 0, count);
    TRY(search_prepare_moves(search, root));
    /* No move is better than the margin, which halves the window. */
    int32_t least = -answer->margin * node_sign(root), most = board_max_score(position->board);
    for (*count = 0; *count < legal_count; ++*count) {
        struct node child;
        node_play(&search->geometry, root, legal[*count], &child);
        int32_t margin = search_window(search, &child, least, most + 1) * node_sign(&child), score;
        TRY(search->status);
        mtb_answer move = margin_answer(margin, was_probed(search, &child));
        move.move = public_move(&search->geometry, root, legal[*count]);
        if (!(flags & MTB_MARGIN_ONLY)) {
            TRY(perfect_score(search, &child, margin, &score));
            set_scores(&move, score);
        }
        size_t at = *count; /* insertion keeps equal moves in their order */
        for (; at > 0 && is_better(root->ply, &move, &moves[at - 1]); at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }
    if (moves[0].margin != answer->margin)
        return refuse_margin(search, root);
    mtb_source source = answer->source;
    *answer = moves[0];
    answer->source = source;
    return MTB_OK;
}
