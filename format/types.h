/* The public types of the two games. The installed mtb.h has them inside it. */
#ifndef MTB_FORMAT_TYPES_H
#define MTB_FORMAT_TYPES_H

#include "base/types.h"

#define MTB_MAX_SIDE 8   /* rows, and columns */
#define MTB_MAX_CELLS 16 /* rows times columns */
#define MTB_MAX_PILES 65536

typedef struct mtb_board {
    uint8_t rows, cols;
} mtb_board;

/* The first rows * cols cells hold the board row by row, with 0 for an empty cell. */
typedef struct mtb_position {
    mtb_board board;
    uint8_t cells[MTB_MAX_CELLS];
} mtb_position;

/* Rows and columns count from 1. A move of all zeros means "no move". */
typedef struct mtb_move {
    uint8_t row, col, number;
} mtb_move;

#endif
