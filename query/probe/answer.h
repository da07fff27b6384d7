/* What the answers for one position, for its moves and for many positions share. */
#pragma once

#include "query/probe/prober.h"

/* With no move and no scores. */
static inline mtb_answer margin_answer(int32_t margin, bool from_table)
{
    return (mtb_answer){
        margin, MTB_NO_SCORE, MTB_NO_SCORE, from_table ? MTB_FROM_TABLE : MTB_FROM_SEARCH, {0}};
}

static inline void set_scores(mtb_answer *answer, int32_t first_score)
{
    answer->first_score = first_score;
    answer->second_score = first_score - answer->margin;
}

/* Whether the last value came straight from the node's own table. */
static inline bool was_probed(const struct search *search, const struct node *node)
{
    return search->probe_ply == node->ply;
}

/* Checks the question, makes the position the search's root, and finds its margin. */
mtb_status answer_root(mtb_prober *prober, const mtb_position *position, unsigned flags,
                       mtb_answer *answer);

/* The same as answer_root, for the winner alone. */
mtb_status answer_root_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                              mtb_answer *answer);

/* Who wins the root however the board is filled, as search_winner says it; 0 if that is open. */
int certain_winner(const struct search *search, int32_t handicap);

mtb_status resolve_even_handicap(mtb_prober *prober, const mtb_position *start, int32_t *points);

/* Makes a handicap a number of points, for a game from that start. */
static inline mtb_status resolve_handicap(mtb_prober *prober, const mtb_position *start,
                                          int32_t *handicap)
{
    return *handicap == MTB_EVEN ? resolve_even_handicap(prober, start, handicap) : MTB_OK;
}

/* Returns the status of a search of another position than the caller's. If that search was stopped,
 * the message says `where`, and its bounds are dropped. */
mtb_status stopped_elsewhere(mtb_prober *prober, mtb_status status, const char *where);

mtb_move public_move(const struct geometry *geometry, const struct node *node, unsigned move);
