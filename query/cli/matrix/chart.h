/* The margins of moves, for people. `moves` are best first, and none repeats another by a swap. */
#pragma once

#include "query/mtb.h"

/* The board, with the margin of each move inside its cell, or below the board if they do not
 * fit. */
void draw_moves(const mtb_position *position, const mtb_answer *moves, size_t count,
                int32_t handicap);

/* The moves of the first `most` outcomes, with those of one outcome together. */
void list_moves(const mtb_answer *moves, size_t count, size_t most, int32_t handicap,
                const char *title);

/* Every move, twins too, under the headings win, draw and lose, from answers that hold only
 * winners. */
void list_winners(const mtb_position *position, const mtb_answer *moves, size_t count);
