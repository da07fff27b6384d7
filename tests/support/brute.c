#include "tests/support/brute.h"

/* The products of the lines so far. Sets of cells and of numbers are bit masks. */
struct game {
    int rows, cols;
    int64_t row_products[8], col_products[8];
};

static struct brute_result score_full_board(const struct game *game)
{
    struct brute_result result = {0};
    for (int row = 0; row < game->rows; row++)
        result.first += game->row_products[row];
    for (int col = 0; col < game->cols; col++)
        result.second += game->col_products[col];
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

static struct brute_result play_out(struct game *game, unsigned empty, unsigned unused,
                                    bool first_moves)
{
    if (!empty)
        return score_full_board(game);
    struct brute_result best = {0};
    for (unsigned cells = empty; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells), row = cell / game->cols, col = cell % game->cols;
        int64_t row_before = game->row_products[row], col_before = game->col_products[col];
        for (unsigned numbers = unused; numbers; numbers &= numbers - 1) {
            int number = __builtin_ctz(numbers);
            game->row_products[row] = row_before * number;
            game->col_products[col] = col_before * number;
            struct brute_result end =
                play_out(game, empty & ~(1U << cell), unused & ~(1U << number), !first_moves);
            if (!best.number || is_better(first_moves, end, best))
                best = (struct brute_result){end.first, end.second, row + 1, col + 1, number};
        }
        game->row_products[row] = row_before;
        game->col_products[col] = col_before;
    }
    return best;
}

struct brute_result brute_matrix(int rows, int cols, const uint8_t *cells)
{
    struct game game = {rows, cols, {1, 1, 1, 1, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1, 1}};
    unsigned empty = 0, unused = (2U << rows * cols) - 2;
    bool first_moves = true;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (cells[cell]) {
            game.row_products[cell / cols] *= cells[cell];
            game.col_products[cell % cols] *= cells[cell];
            unused &= ~(1U << cells[cell]);
            first_moves = !first_moves;
        } else {
            empty |= 1U << cell;
        }
    }
    return play_out(&game, empty, unused, first_moves);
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
