/* Margins, best moves and lines, from tables where there are some and else by search. */
#include "query/probe/answer.h"

#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/tablebase.h"
#include "query/rules/position.h"
#include "query/search/pv.h"
#include "query/search/root.h"

mtb_status answer_root(mtb_prober *prober, const mtb_position *position, unsigned flags,
                       mtb_answer *answer)
{
    if (flags & ~MTB_MARGIN_ONLY)
        return FAIL(&prober->error, MTB_BAD_INPUT, "unknown flags %#x", flags);
    TRY(position_check(position, &prober->error));
    int32_t margin;
    struct question question = prober_question(prober, position);
    question.wants_scores = !(flags & MTB_MARGIN_ONLY);
    prober_begin(prober, &question, clock_seconds());
    TRY(search_root(&prober->search, &margin));
    *answer = margin_answer(margin, was_probed(&prober->search, &prober->search.root));
    return MTB_OK;
}

/* Sets `table` to NULL, and succeeds, if the position's ply has none that is read. */
static inline mtb_status look_up(mtb_prober *prober, const mtb_position *position, enum need need,
                                 const struct table **table, mtb_answer *answer)
{
    struct placement placement;
    *table = NULL;
    if (!placement_of(position, &placement))
        return position_check(position, &prober->error);
    if (reads_ply(prober, position->board, placement.ply, need))
        TRY(tables_find(prober->tables, ply_id(position->board, placement.ply), table,
                        &prober->error));
    if (!*table)
        return MTB_OK;
    *answer = margin_answer(0, true);
    return cache_read(&prober->cache, *table, index_of(&(*table)->index, &placement),
                      &answer->margin, &prober->error);
}

static inline mtb_status find_margin(mtb_prober *prober, const mtb_position *position,
                                     mtb_answer *answer)
{
    const struct table *table;
    TRY(look_up(prober, position, NEED_MARGIN, &table, answer));
    return table ? MTB_OK : answer_root(prober, position, MTB_MARGIN_ONLY, answer);
}

mtb_status mtb_margin(mtb_prober *prober, const mtb_position *position, mtb_answer *answer)
{
    return prober_conclude(prober, find_margin(prober, position, answer));
}

int certain_winner(const struct search *search, int32_t handicap)
{
    struct bounds bounds = bounds_of_any_fill(&search->geometry, &search->root);
    return (bounds.lower > handicap) - (bounds.upper < handicap);
}

mtb_status stopped_elsewhere(mtb_prober *prober, mtb_status status, const char *where)
{
    if (status != MTB_TIME_LIMIT && status != MTB_CANCELLED)
        return status;
    mtb_progress progress = prober->search.progress;
    progress.lower = -MTB_NO_BOUND;
    progress.upper = MTB_NO_BOUND;
    prober_keep_progress(prober, progress);
    return FAIL(&prober->error, status, "the search %s after %.1f s, at %s",
                status == MTB_TIME_LIMIT ? "reached its time limit" : "was cancelled",
                progress.seconds, where);
}

mtb_status resolve_even_handicap(mtb_prober *prober, const mtb_position *start, int32_t *points)
{
    if (!prober->even_start.board.rows || memcmp(start, &prober->even_start, sizeof *start) != 0) {
        mtb_answer answer;
        TRY(stopped_elsewhere(prober, find_margin(prober, start, &answer),
                              "the start, whose margin is the even handicap"));
        prober->even_start = *start;
        prober->even_handicap = answer.margin;
    }
    *points = prober->even_handicap;
    return MTB_OK;
}

mtb_status mtb_handicap_points(mtb_prober *prober, const mtb_position *start, int32_t handicap,
                               int32_t *points)
{
    *points = handicap;
    return prober_conclude(prober, resolve_handicap(prober, start, points));
}

mtb_status answer_root_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                              mtb_answer *answer)
{
    struct search *search = &prober->search;
    TRY(position_check(position, &prober->error));
    struct question question = prober_question(prober, position);
    prober_begin(prober, &question, clock_seconds());
    TRY(search_find_probe_ply(search, search->root.ply));
    bool has_table = was_probed(search, &search->root);
    int winner = has_table ? 0 : certain_winner(search, handicap);
    *answer =
        margin_answer(winner ? winner : search_winner(search, &search->root, handicap), has_table);
    return search->status;
}

static inline mtb_status find_winner(mtb_prober *prober, const mtb_position *position,
                                     int32_t handicap, mtb_answer *answer)
{
    const struct table *table;
    TRY(look_up(prober, position, NEED_TEST, &table, answer));
    TRY(resolve_handicap(prober, &(mtb_position){position->board}, &handicap));
    if (!table)
        return answer_root_winner(prober, position, handicap, answer);
    answer->margin = (answer->margin > handicap) - (answer->margin < handicap);
    return MTB_OK;
}

mtb_status mtb_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                      mtb_answer *answer)
{
    return prober_conclude(prober, find_winner(prober, position, handicap, answer));
}

mtb_move public_move(const struct geometry *geometry, const struct node *node, unsigned move)
{
    int cell = move_cell(move), cols = geometry->board.cols;
    return (mtb_move){(uint8_t)(cell / cols + 1), (uint8_t)(cell % cols + 1),
                      node->numbers[move_pick(move)]};
}

/* Answers about the position, and follows the best moves for at most `limit` plies. */
static mtb_status follow(mtb_prober *prober, const mtb_position *position, unsigned flags,
                         mtb_answer *answer, mtb_move *line, size_t limit, size_t *count)
{
    TRY(answer_root(prober, position, flags, answer));
    const struct geometry *geometry = &prober->search.geometry;
    struct node node = prober->search.root;
    int32_t score = 0, *wanted = flags & MTB_MARGIN_ONLY ? NULL : &score;
    if (wanted && node.empties == 0)
        TRY(pv_score(&prober->search, &node, answer->margin, wanted));
    for (*count = 0; node.empties > 0 && *count < limit; ++*count) {
        unsigned best = 0;
        TRY(pv_move(&prober->search, &node, answer->margin, &best, wanted));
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
    return prober_conclude(prober, follow(prober, position, flags, answer, &move, 1, &count));
}

mtb_status mtb_line(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer, mtb_move line[MTB_MAX_CELLS], size_t *count)
{
    return prober_conclude(prober,
                           follow(prober, position, flags, answer, line, MTB_MAX_CELLS, count));
}
