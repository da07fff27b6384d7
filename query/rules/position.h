#pragma once

#include "format/index.h"
#include "query/mtb.h"

/* Each fails with MTB_BAD_INPUT, the cause and the place. */
mtb_status board_check(int rows, int cols, mtb_error *error);
mtb_status ply_check(mtb_board board, int ply, mtb_error *error);
mtb_status position_check(const mtb_position *position, mtb_error *error);

/* Checks a game as the others do, and gives its start and the position after each move. */
mtb_status game_replay(const mtb_game *game, mtb_position positions[MTB_MAX_CELLS + 1],
                       mtb_error *error);

/* The first cell whose moves are the same as this cell's, but for a swap of two empty lines. */
int first_twin_cell(const mtb_position *position, int cell);
