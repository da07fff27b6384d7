/* The types that every layer of mtb shares. The installed mtb.h has them inside it. */
#ifndef MTB_TYPES_H
#define MTB_TYPES_H

#include <stdint.h>

#define MTB_MAX_SIDE 8   /* rows, and columns */
#define MTB_MAX_CELLS 16 /* rows times columns */
#define MTB_MAX_PILES 65536
#define MTB_MAX_THREADS 1024

/* The numbers are fixed. Later releases may add more: treat an unknown one as a failure. */
typedef enum mtb_status {
    MTB_OK = 0,
    MTB_BAD_INPUT = 1,   /* an illegal position, move, board or argument */
    MTB_MISSING = 2,     /* a table or folder that is needed does not exist */
    MTB_NOT_A_TABLE = 3, /* the file is empty, or of some other format */
    MTB_UNSUPPORTED = 4, /* the file has a newer version, kind or encoding */
    MTB_CORRUPT = 5,     /* the file is truncated or damaged, or holds a wrong value */
    MTB_WRONG_TABLE = 6, /* a sound table, but not the one that its name promises */
    MTB_NO_MEMORY = 7,
    MTB_NO_SPACE = 8,   /* the generator's tables would not fit on the disk */
    MTB_TIME_LIMIT = 9, /* a search ran out of time */
    MTB_CANCELLED = 10, /* by a callback, or by mtb_prober_cancel */
    MTB_IO_ERROR = 11   /* a read or write failed */
} mtb_status;

/* What went wrong, for people: one line that names the file or the place in the input. It may
 * quote file names, so escape it as you would any outside text. */
typedef struct mtb_error {
    char message[1024];
} mtb_error;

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
