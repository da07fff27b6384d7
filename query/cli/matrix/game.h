/* A matrix game in the terminal. A handicap moves every outcome by the same amount, so it changes
 * who wins and never which move is best. */
#pragma once

#include "query/cli/prompt.h"
#include "query/cli/session.h"

struct game {
    struct session *session;
    mtb_position positions[MTB_MAX_CELLS + 1]; /* by ply */
    mtb_move moves[MTB_MAX_CELLS];
    int first_ply, ply, cells;
    int32_t handicap;
    uint64_t seed;
    bool human_first, quit;
    struct prompt prompt;
};

static inline bool human_moves(const struct game *game, int ply)
{
    return (ply % 2 == 0) == game->human_first;
}

/* The game so far. */
mtb_game game_record(const struct game *game);

/* Each of these may search, and Ctrl-C then stops it with MTB_CANCELLED. A failure leaves its
 * message in the session. */

/* Of the moves so far. */
mtb_status game_review(struct game *game, mtb_review *review);

/* What `mtb best` would say of the position at a ply. */
mtb_status game_best(struct game *game, int ply, mtb_answer *answer);

/* The different moves of the present position, best first. */
mtb_status game_list_moves(struct game *game, mtb_answer moves[MTB_MAX_MOVES], size_t *count);

/* The move of the opponent that --opponent names. */
mtb_status game_choose_move(struct game *game, mtb_move *move);
