#include "tests/support/brute.h"

#include <string.h>

static struct brute_result score_full_board(int rows, int cols, const uint8_t *cells)
{
    struct brute_result result = {0};
    for (int row = 0; row < rows; row++) {
        int64_t product = 1;
        for (int col = 0; col < cols; col++)
            product *= cells[row * cols + col];
        result.first += product;
    }
    for (int col = 0; col < cols; col++) {
        int64_t product = 1;
        for (int row = 0; row < rows; row++)
            product *= cells[row * cols + col];
        result.second += product;
    }
    return result;
}

static bool is_better(bool first_moves, struct brute_result a, struct brute_result b)
{
    int64_t own_a = first_moves ? a.first : a.second, other_a = first_moves ? a.second : a.first;
    int64_t own_b = first_moves ? b.first : b.second, other_b = first_moves ? b.second : b.first;
    if (own_a - other_a != own_b - other_b)
        return own_a - other_a > own_b - other_b;
    return own_a > own_b;
}

static struct brute_result play_out(int rows, int cols, uint8_t *cells, bool *used, int placed)
{
    if (placed == rows * cols)
        return score_full_board(rows, cols, cells);
    struct brute_result best = {0};
    for (int cell = 0; cell < rows * cols; cell++) {
        for (int number = 1; number <= rows * cols && !cells[cell]; number++) {
            if (used[number])
                continue;
            cells[cell] = (uint8_t)number;
            used[number] = true;
            struct brute_result end = play_out(rows, cols, cells, used, placed + 1);
            cells[cell] = 0;
            used[number] = false;
            if (!best.number || is_better(placed % 2 == 0, end, best))
                best = (struct brute_result){end.first, end.second, cell / cols + 1,
                                             cell % cols + 1, number};
        }
    }
    return best;
}

struct brute_result brute_matrix(int rows, int cols, const uint8_t *cells)
{
    uint8_t board[16];
    bool used[17] = {false};
    int placed = 0;
    memcpy(board, cells, sizeof board);
    for (int cell = 0; cell < rows * cols; cell++) {
        used[board[cell]] = true;
        placed += board[cell] != 0;
    }
    return play_out(rows, cols, board, used, placed);
}

bool brute_stones(int *piles, int count)
{
    bool wins = false;
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && piles[i] > 0; j++) {
            for (int k = j; k < count && !wins; k++) {
                piles[i]--, piles[j]++, piles[k]++;
                wins = !brute_stones(piles, count);
                piles[i]++, piles[j]--, piles[k]--;
            }
        }
    }
    return wins;
}
