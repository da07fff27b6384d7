/* The principal variation: best moves and final scores. Tables hold only margins, so these come
 * from asking about successors.
 *
 * Among moves of equal margin the mover wants the highest final score. With the margin fixed the
 * two scores rise together, so both players want the same: the final scores are those of the
 * highest-scoring game in which every move keeps the margin. */
#pragma once

#include "query/search/search.h"

/* Lists the moves in the cells given by row, then column, then number. */
size_t moves_in_order(const struct node *node, uint32_t cells, uint8_t moves[MTB_MAX_MOVES]);

/* Finds the best move of a node that has that margin and is not full, and the first player's final
 * score. If `first_score` is NULL, it takes the first move that keeps the margin. */
mtb_status pv_move(struct search *search, const struct node *node, int32_t margin, unsigned *best,
                   int32_t *first_score);

mtb_status pv_score(struct search *search, const struct node *node, int32_t margin,
                    int32_t *first_score);

/* Fails with MTB_CORRUPT, for a node whose stored margin its successors do not bear out. */
mtb_status refuse_margin(struct search *search, const struct node *node);
