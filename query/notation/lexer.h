/* Cuts the text of a position into rows of words, where a word is a run of cell characters. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "format/types.h"

struct word {
    const char *text;
    size_t length;
    int row;
};

struct words {
    struct word list[MTB_MAX_CELLS];
    int count, rows;
    bool has_row_break; /* false if the rows can only be told from the number of cells */
    /* The first place, counted from 1, where a separator at the edge of a row may stand for a blank
     * cell: "1,2,/3,4," could be 2x2 or 2x3. 0 if there is none. */
    int doubtful_cell;
};

/* The length of a byte-order mark, no-break space or curly quote, which editors add unasked; or
 * 0. */
size_t decoration_length(const char *text, const char *end);

/* A #, but not the #N/A, #REF! or #NAME? that a spreadsheet leaves where a cell's formula
 * failed, in whatever language. */
bool starts_comment(const char *text, const char *end);

/* Moves the ends past a byte-order mark, comment lines, white space and quotes. */
void trim_position(const char **text, const char **end);

/* `start` is where the user's text began, for messages. */
mtb_status split_words(const char *start, const char *text, const char *end, struct words *words,
                       mtb_error *error);
