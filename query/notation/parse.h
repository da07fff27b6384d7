/* What the readers of positions and of games share. Each moves `at` past what it takes. */
#pragma once

#include "query/rules/position.h"

/* Reads digits, and stops counting at 1000. False if there are none. */
bool take_number(const char **at, const char *end, int *number);

/* Reads "r3c1=5". A message does not quote the text. */
mtb_status take_move_text(const char **at, const char *end, mtb_move *move, mtb_error *error);
