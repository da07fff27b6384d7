/* Both games played out from the rules, with no pruning, no symmetry and none of mtb's code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct brute_result {
    int64_t first, second; /* final scores */
    int row, col, number;  /* the best move, from 1; zeros on a full board */
};

struct brute_result brute_matrix(int rows, int cols, const uint8_t *cells);

/* Whether the mover wins. The piles are left as they were. */
bool brute_stones(int *piles, int count);
