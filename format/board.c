#include "format/board.h"

/* A sum of products is largest when the largest numbers share a line. */
static int32_t max_sum_of_products(int cells, int line_length)
{
    int32_t sum = 0;
    for (int start = 0; start < cells; start += line_length) {
        int32_t product = 1;
        for (int i = 1; i <= line_length; i++)
            product *= start + i;
        sum += product;
    }
    return sum;
}

int32_t board_max_score(mtb_board board)
{
    int32_t first = max_sum_of_products(board_cells(board), board.cols);
    int32_t second = max_sum_of_products(board_cells(board), board.rows);
    return first > second ? first : second;
}

int board_value_width(mtb_board board)
{
    return board_max_score(board) <= INT16_MAX ? 2 : 4;
}

static int32_t sum_of_products(const uint8_t *cells, int lines, int line_step, int length, int step)
{
    int32_t sum = 0;
    for (int line = 0; line < lines; line++) {
        int32_t product = 1;
        for (int i = 0; i < length; i++)
            product *= cells[line * line_step + i * step];
        sum += product;
    }
    return sum;
}

void board_scores(const mtb_position *full, int32_t *first, int32_t *second)
{
    int rows = full->board.rows, cols = full->board.cols;
    *first = sum_of_products(full->cells, rows, cols, cols, 1);
    *second = sum_of_products(full->cells, cols, 1, rows, cols);
}
