/* Every move of a position with its outcome. Moves that differ only by a swap of two empty lines
 * are worked out once, and the crew shares the rest. */
#ifndef QUERY_CLI_MATRIX_SHEET_H
#define QUERY_CLI_MATRIX_SHEET_H

#include "query/cli/crew.h"

/* Large: put it on the heap. */
struct sheet {
    double deadline; /* for all the work on it, or 0 */
    /* The position itself, and then the position after each distinct move. */
    size_t task_count;
    struct task tasks[1 + MTB_MAX_MOVES];
    mtb_answer found[1 + MTB_MAX_MOVES]; /* for each of those, with its move */
    bool has_margin[1 + MTB_MAX_MOVES];
    struct task failure;
};

/* The first cell whose moves are the same as this cell's, but for a swap. */
int twin_cell(const mtb_position *position, int cell);

/* Finds the margins, within --time-limit. Each of these returns the failure, or NULL. */
const struct task *sheet_find_margins(struct sheet *sheet, struct crew *crew,
                                      const mtb_position *position);

/* Adds the final scores in the time that is left: of the position, and if `of_moves`, of each move.
 */
const struct task *sheet_find_scores(struct sheet *sheet, struct crew *crew, bool of_moves);

/* Lists the moves whose margins were found, best first, with or without those that repeat others.
 */
size_t sheet_moves(const struct sheet *sheet, bool with_twins, mtb_answer moves[MTB_MAX_MOVES]);

#endif
