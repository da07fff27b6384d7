#include "query/search/search.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/error.h"

enum {
    SMALL_SHARE = 32,           /* of memory, for each of the two lesser tables */
    LATE_TT_BYTES = 384 * 1024, /* more would not stay in the processor's cache */
};

static bool may_go_on(void *context)
{
    struct search *search = context;
    search_poll(search);
    return search->status == MTB_OK;
}

void search_init(struct search *search, size_t memory, mtb_error *error)
{
    *search = (struct search){.vectors = vectors_available(), .error = error};
    search->tt.poll = (struct poll){may_go_on, search};
    search_set_memory(search, memory);
}

void search_out_of_memory(struct search *search)
{
    search->status = FAIL(search->error, MTB_NO_MEMORY, "out of memory in the search");
}

uint64_t search_index(struct search *search, const struct node *node)
{
    struct ply_index **index = &search->indexes[node->ply];
    if (!*index && !(*index = calloc(1, sizeof **index))) {
        search_out_of_memory(search);
        return 0;
    }
    if (!board_equal((*index)->board, search->geometry.board))
        index_init(*index, search->geometry.board, node->ply);
    return node_index(&search->geometry, node, *index);
}

void search_set_memory(struct search *search, size_t bytes)
{
    long_game_clear(&search->long_game);
    tt_clear(&search->tt);
    tt_clear(&search->final_scores);
    tt_clear(&search->late_tt);
    search->final_scores.limit = bytes / SMALL_SHARE;
    search->late_tt.limit = smaller(bytes / SMALL_SHARE, LATE_TT_BYTES);
    search->memory = search->tt.limit = bytes - search->final_scores.limit - search->late_tt.limit;
}

void search_clear(struct search *search)
{
    search_set_memory(search, search->memory + search->final_scores.limit + search->late_tt.limit);
    shortcuts_clear(&search->shortcuts);
    for (int ply = 0; ply <= MTB_MAX_CELLS; ply++) {
        free(search->indexes[ply]);
        search->indexes[ply] = NULL;
    }
}

static void stop(struct search *search, mtb_status status, const char *why)
{
    const mtb_progress *progress = &search->progress;
    if (progress->lower == progress->upper)
        search->status = FAIL(search->error, status, "%s after %.1f s; the margin is %" PRId32, why,
                              progress->seconds, progress->lower);
    else
        search->status =
            FAIL(search->error, status,
                 "%s after %.1f s; the margin is proved to be from %" PRId32 " to %" PRId32, why,
                 progress->seconds, progress->lower, progress->upper);
}

void search_poll(struct search *search)
{
    const struct question *question = &search->question;
    if (search->status != MTB_OK || !question->watch)
        return;
    mtb_status status = question->watch(question->context, &search->progress);
    if (status != MTB_OK)
        stop(search, status,
             status == MTB_TIME_LIMIT ? "the search reached its time limit"
                                      : "the search was cancelled");
}

/* The transposition table keeps a quarter at least. */
bool search_long_game_fits(const struct search *search, int empties)
{
    return long_game_bytes(&search->geometry, empties) <= search->memory / 4 * 3;
}

bool search_prepare_long_game(struct search *search, const struct node *node)
{
    const struct geometry *geometry = &search->geometry;
    struct long_game *game = &search->long_game;
    if (!geometry->long_lines || node->empties <= ENDGAME_EMPTIES ||
        search->probe_ply != NO_PROBE_PLY)
        return false;
    if (long_game_covers(game, geometry, node))
        return true;
    if (!search_long_game_fits(search, node->empties))
        return false;
    tt_set_limit(&search->tt,
                 search->memory - larger(game->bytes, long_game_bytes(geometry, node->empties)));
    return long_game_solve(game, geometry, node, (struct poll){may_go_on, search}) &&
           search->status == MTB_OK;
}

void search_begin(struct search *search, const struct question *question)
{
    const mtb_position *position = question->position;
    if (search->question.tablebase && !question->tablebase) /* what it keeps may be from tables */
        search_clear(search);
    search->question = *question;
    if (!board_equal(search->geometry.board, position->board))
        geometry_init(&search->geometry, position->board);
    search->shortcuts.scorer = scorer_for(&search->geometry, search->vectors);
    node_init(&search->geometry, position, &search->root);
    int32_t most = search->geometry.max_score;
    struct bounds bounds = bounds_meet(node_margin_bounds(&search->geometry, &search->root),
                                       (struct bounds){-most, most});
    if (question->margin)
        bounds = (struct bounds){*question->margin, *question->margin};
    search->status = MTB_OK;
    search->probe_ply = NO_PROBE_PLY;
    search->earlier_nodes = search_nodes(search);
    search->progress = (mtb_progress){.lower = bounds.lower, .upper = bounds.upper};
}

mtb_status search_find_probe_ply(struct search *search, int from)
{
    const struct tablebase *tablebase = search->question.tablebase;
    search->probe_ply = NO_PROBE_PLY;
    return tablebase ? tablebase->find(tablebase->context, search->geometry.board, from,
                                       &search->probe_ply)
                     : MTB_OK;
}

mtb_status search_prepare_moves(struct search *search, const struct node *node, int plies)
{
    if (search->geometry.long_lines) {
        TRY(search_find_probe_ply(search, node->ply + plies));
        (void)search_prepare_long_game(search, node);
    }
    return search->status;
}
