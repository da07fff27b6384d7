#include "query/rules/scores.h"

#include "format/board.h"

int32_t typical_product(mtb_board board, int lines)
{
    double all = 1;
    for (int number = 2; number <= board_cells(board); number++)
        all *= number;
    int32_t root = 0;
    for (int32_t bit = 1 << 30; bit > 0; bit /= 2) {
        double power = 1;
        for (int i = 0; i < lines; i++)
            power *= root | bit;
        root |= power <= all ? bit : 0;
    }
    return root;
}

/* By the inequality of the means. */
static int64_t least_score(mtb_board board, int lines)
{
    return (int64_t)lines * typical_product(board, lines);
}

/* With the largest numbers together in one line, the next largest in another, and so on. */
static int64_t greatest_score(mtb_board board, int lines)
{
    int64_t total = 0, product = 1;
    for (int number = 1; number <= board_cells(board); number++) {
        product *= number;
        if (number % (board_cells(board) / lines) == 0) {
            total += product;
            product = 1;
        }
    }
    return total;
}

bool mtb_is_decided(mtb_board board, int32_t points)
{
    return board_is_valid(board) &&
           (board.rows == 1 || board.cols == 1 ||
            least_score(board, board.rows) - greatest_score(board, board.cols) > points ||
            greatest_score(board, board.rows) - least_score(board, board.cols) < points);
}
