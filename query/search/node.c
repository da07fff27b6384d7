#include "query/search/node.h"

void geometry_init(struct geometry *geometry, mtb_board board)
{
    *geometry = (struct geometry){
        .board = board,
        .cells = board_cells(board),
        .lines = board.rows + board.cols,
        .longest_line = board.rows > board.cols ? board.rows : board.cols,
    };
    /* With lower scores, the short lines count for too much. */
    if (board_max_score(board) > UINT16_MAX) {
        geometry->first_long = board.rows < board.cols ? 0 : board.rows;
        geometry->long_lines = geometry->lines - geometry->longest_line;
    }
    for (int cell = 0; cell < geometry->cells; cell++) {
        geometry->row_of[cell] = (uint8_t)(cell / board.cols);
        geometry->col_of[cell] = (uint8_t)(board.rows + cell % board.cols);
        geometry->cells_of[geometry->row_of[cell]] |= 1U << cell;
        geometry->cells_of[geometry->col_of[cell]] |= 1U << cell;
        geometry->sign[geometry->row_of[cell]] = 1;
        geometry->sign[geometry->col_of[cell]] = -1;
    }
}

void node_init(const struct geometry *geometry, const mtb_position *position, struct node *node)
{
    memset(node, 0, sizeof *node);
    for (int line = 0; line < geometry->lines; line++)
        node->product[line] = 1;
    uint32_t used = 0;
    for (int cell = 0; cell < geometry->cells; cell++) {
        uint8_t number = node->cells[cell] = position->cells[cell];
        if (number) {
            used |= 1U << number;
            node->product[geometry->row_of[cell]] *= number;
            node->product[geometry->col_of[cell]] *= number;
            node->ply++;
        } else {
            node->empty |= 1U << cell;
            node->open[geometry->row_of[cell]]++;
            node->open[geometry->col_of[cell]]++;
        }
    }
    for (int number = 1; number <= geometry->cells; number++)
        if (!(used >> number & 1))
            node->unused[node->empties++] = (uint8_t)number;
}

struct bounds node_margin_bounds(const struct geometry *geometry, const struct node *node)
{
    /* Every line takes the smallest numbers, or the largest. On 2x8 two such rows still fit. */
    int32_t least[2] = {0, 0}, most[2] = {0, 0};
    for (int line = 0; line < geometry->lines; line++) {
        int32_t low = node->product[line], high = low;
        for (int i = 0; i < node->open[line]; i++) {
            low *= node->unused[i];
            high *= node->unused[node->empties - 1 - i];
        }
        least[line >= geometry->board.rows] += low;
        most[line >= geometry->board.rows] += high;
    }
    return (struct bounds){least[0] - most[1], most[0] - least[1]};
}

static int32_t value_of_fill(const struct geometry *geometry, const struct node *node,
                             const uint8_t *picks)
{
    int32_t products[MAX_LINES], margin = 0;
    memcpy(products, node->product, sizeof products);
    for (uint32_t cells = node->empty; cells; cells &= cells - 1, picks++) {
        products[geometry->row_of[__builtin_ctz(cells)]] *= node->unused[*picks];
        products[geometry->col_of[__builtin_ctz(cells)]] *= node->unused[*picks];
    }
    for (int line = 0; line < geometry->lines; line++)
        margin += line < geometry->board.rows ? products[line] : -products[line];
    return margin * node_sign(node);
}

/* With three cells empty, a move leaves the opponent one even and one odd fill, and any such pair
 * can be left. With two, the mover picks the fill. */
int32_t node_closed_form(const struct geometry *geometry, const struct node *node)
{
    static const uint8_t FILLS[6][3] = {{0, 1, 2}, {1, 0, 2}, {1, 2, 0},
                                        {0, 2, 1}, {2, 0, 1}, {2, 1, 0}};
    static const int COUNT[] = {1, 1, 2, 6};
    int32_t best[2] = {-INT32_MAX, -INT32_MAX}; /* of the even fills, and of the odd */
    for (int f = 0; f < COUNT[node->empties]; f++) {
        int32_t value = value_of_fill(geometry, node, FILLS[f]);
        best[f % 2] = value > best[f % 2] ? value : best[f % 2];
    }
    return best[(best[1] > best[0]) != (node->empties == 3)];
}

uint32_t node_distinct_cells(const struct geometry *geometry, const struct node *node)
{
    uint32_t cells = node->empty;
    bool seen[2] = {false, false};
    for (int line = 0; line < geometry->lines; line++) {
        if (geometry->cells_of[line] & ~node->empty)
            continue;
        bool is_col = line >= geometry->board.rows;
        if (seen[is_col])
            cells &= ~geometry->cells_of[line];
        seen[is_col] = true;
    }
    return cells;
}
