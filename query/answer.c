/* Margins, best moves and lines. Tables hold only margins, so the rest comes from asking about
 * successors, and the search hides whether a table or a search replied.
 *
 * Among moves of equal margin the mover wants the highest final score. With the margin fixed the
 * two scores rise together, so both players want the same: the final scores are those of the
 * highest-scoring game in which every move keeps the margin. */
#include <stdlib.h>

#include "format/base/error.h"
#include "query/notation/position.h"
#include "query/prober.h"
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

/* Lists the moves in the cells given by row, then column, then number. */
static size_t list_moves(const struct node *node, uint32_t cells, uint8_t moves[MTB_MAX_MOVES])
{
    size_t count = 0;
    for (; cells; cells &= cells - 1)
        for (int pick = 0; pick < node->empties; pick++)
            moves[count++] = (uint8_t)move_of(__builtin_ctz(cells), pick);
    return count;
}

static mtb_move public_move(const struct geometry *geometry, const struct node *node, unsigned move)
{
    int cell = move_cell(move), cols = geometry->board.cols;
    return (mtb_move){(uint8_t)(cell / cols + 1), (uint8_t)(cell % cols + 1),
                      node->unused[move_pick(move)]};
}

/* Only a forged table, with valid checksums on wrong values, gets here. */
static mtb_status refuse_contradiction(mtb_prober *prober, const struct node *node)
{
    mtb_position position = node_position(&prober->search.geometry, node);
    char text[MTB_POSITION_TEXT];
    return FAIL(&prober->error, MTB_CORRUPT,
                "%s: no game bears out the margin of %s; `mtb verify --deep` finds the wrong value",
                table_name(ply_id(position.board, node->ply)).text,
                mtb_format_position(&position, text));
}

static mtb_status final_score(mtb_prober *prober, const struct node *node, int32_t margin,
                              int32_t *first_score);

/* Finds the best move of a node that is not full and, unless `first_score` is NULL, its score. */
static mtb_status choose(mtb_prober *prober, const struct node *node, int32_t margin,
                         unsigned *best, int32_t *first_score)
{
    struct search *search = &prober->search;
    uint8_t moves[MTB_MAX_MOVES];
    size_t count = list_moves(node, node_distinct_cells(&search->geometry, node), moves);
    int32_t highest = MTB_NO_SCORE, reply = -margin * node_sign(node);
    for (size_t i = 0; i < count; i++) {
        struct node child;
        node_play(&search->geometry, node, moves[i], &child);
        bool keeps_margin = search_window(search, &child, reply, reply + 1) == reply;
        TRY(search->status);
        if (!keeps_margin)
            continue;
        if (!first_score) {
            *best = moves[i];
            return MTB_OK;
        }
        int32_t score;
        TRY(final_score(prober, &child, margin, &score));
        if (score > highest) {
            *first_score = highest = score;
            *best = moves[i];
        }
    }
    return highest == MTB_NO_SCORE ? refuse_contradiction(prober, node) : MTB_OK;
}

static mtb_status final_score(mtb_prober *prober, const struct node *node, int32_t margin,
                              int32_t *first_score)
{
    struct search *search = &prober->search;
    unsigned best;
    if (node->empties == 0) {
        mtb_position full = node_position(&search->geometry, node);
        int32_t second_score;
        board_scores(&full, first_score, &second_score);
        return *first_score - second_score == margin ? MTB_OK : refuse_contradiction(prober, node);
    }
    if (node->empties <= CLOSED_FORM_EMPTIES)
        return choose(prober, node, margin, &best, first_score);
    uint64_t key = search_key(search, node);
    TRY(search->status);
    *first_score = memo_find(&prober->final_scores, key).lower;
    if (*first_score >= 0)
        return MTB_OK;
    TRY(choose(prober, node, margin, &best, first_score));
    if (!memo_store(&prober->final_scores, key, (struct bounds){*first_score, *first_score}))
        return FAIL_MEMORY(&prober->error);
    return MTB_OK;
}

/* Completes the root's answer, and follows the best moves for at most `limit` plies. */
static mtb_status follow(mtb_prober *prober, unsigned flags, mtb_answer *answer, mtb_move *line,
                         size_t limit, size_t *count)
{
    const struct geometry *geometry = &prober->search.geometry;
    struct node node = prober->search.root;
    int32_t score = 0, *wanted = flags & MTB_MARGIN_ONLY ? NULL : &score;
    if (wanted && node.empties == 0)
        TRY(final_score(prober, &node, answer->margin, wanted));
    for (*count = 0; node.empties > 0 && *count < limit; ++*count) {
        unsigned best = 0;
        TRY(choose(prober, &node, answer->margin, &best, wanted));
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
    size_t legal_count = list_moves(root, root->empty, legal);
    if (legal_count == 0)
        return follow(prober, flags, answer, &answer->move, 0, count);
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
            TRY(final_score(prober, &child, margin, &score));
            set_scores(&move, score);
        }
        size_t at = *count; /* insertion keeps equal moves in their order */
        for (; at > 0 && is_better(root->ply, &move, &moves[at - 1]); at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }
    if (moves[0].margin != answer->margin)
        return refuse_contradiction(prober, root);
    mtb_source source = answer->source;
    *answer = moves[0];
    answer->source = source;
    return MTB_OK;
}
