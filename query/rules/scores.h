/* How large the scores of a board are, whoever plays. */
#pragma once

#include "query/mtb.h"

/* The geometric mean of the products of that many lines, which are the rows or the columns, rounded
 * down. It is 71 on 3x3. */
int32_t typical_product(mtb_board board, int lines);
