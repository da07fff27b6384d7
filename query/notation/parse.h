/* What the readers of positions and of games share. Each moves `at` past what it takes. */
#pragma once

#include "query/rules/position.h"

#define BETWEEN_CELLS ",;\t" /* of a spreadsheet */
#define MARKS "!?"           /* of a move */

static inline bool is_one_of(char c, const char *characters)
{
    while (*characters && *characters != c)
        characters++;
    return *characters;
}

static inline const char *skip_all(const char *at, const char *end, const char *characters)
{
    while (at < end && is_one_of(*at, characters))
        at++;
    return at;
}

/* Reads digits, and stops counting at 1000. False if there are none. */
bool take_number(const char **at, const char *end, int *number);

/* Whether the text starts as a move does, with an r and a number. */
bool starts_move(const char *at, const char *end);
bool starts_handicap(const char *at, const char *end);

/* Reads "r3c1=5", however large its numbers are. */
bool take_move_numbers(const char **at, const char *end, int *row, int *col, int *number);

/* The same as a move. A message does not quote the text. */
mtb_status take_move_text(const char **at, const char *end, mtb_move *move, mtb_error *error);
