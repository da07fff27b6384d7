#pragma once

#include "format/index.h"

/* Each fails with MTB_BAD_INPUT, the cause and the place. */
mtb_status board_check(int rows, int cols, mtb_error *error);
mtb_status ply_check(mtb_board board, int ply, mtb_error *error);
mtb_status position_check(const mtb_position *position, mtb_error *error);

/* The first cell whose moves are the same as this cell's, but for a swap of two empty lines. */
int first_twin_cell(const mtb_position *position, int cell);
