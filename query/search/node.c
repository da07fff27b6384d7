#include "query/search/node.h"

#include <stddef.h>

void geometry_init(struct geometry *geometry, mtb_board board)
{
    *geometry = (struct geometry){
        .board = board,
        .cells = board_cells(board),
        .lines = board.rows + board.cols,
        .longest_line = board.rows > board.cols ? board.rows : board.cols,
        .max_score = board_max_score(board),
    };
    /* With lower scores, the short lines count for too much. */
    if (geometry->max_score > UINT16_MAX) {
        geometry->first_long = board.rows < board.cols ? 0 : board.rows;
        geometry->long_lines = geometry->lines - geometry->longest_line;
    }
    for (int cell = 0; cell < geometry->cells; cell++) {
        geometry->row_of[cell] = (uint8_t)(cell / board.cols);
        geometry->col_of[cell] = (uint8_t)(board.rows + cell % board.cols);
        geometry->cells_of[geometry->row_of[cell]] |= 1U << cell;
        geometry->cells_of[geometry->col_of[cell]] |= 1U << cell;
    }
}

void node_init(const struct geometry *geometry, const mtb_position *position, struct node *node)
{
    memset(node, 0, sizeof *node);
    for (int line = 0; line < geometry->lines; line++)
        node->product[line] = line < geometry->board.rows ? 1 : -1;
    uint32_t used = 0;
    for (int cell = 0; cell < geometry->cells; cell++) {
        int8_t number = node->cells[cell] = (int8_t)position->cells[cell];
        if (number) {
            used |= 1U << number;
            node->product[geometry->row_of[cell]] *= number;
            node->product[geometry->col_of[cell]] *= number;
            node->places[cell] = (int8_t)(MTB_MAX_CELLS - ++node->ply);
            node->numbers[node->places[cell]] = number;
        } else {
            node->empty |= 1U << cell;
            node->open[geometry->row_of[cell]]++;
            node->open[geometry->col_of[cell]]++;
            node->places[cell] = (int8_t)node->empties++;
        }
    }
    node->unused = (uint16_t)(~used >> 1 & ((1U << geometry->cells) - 1));
    for (int number = 1, pick = 0; number <= geometry->cells; number++)
        if (!(used >> number & 1))
            node->numbers[pick++] = (int8_t)number;
}

bool node_is_sound(const struct geometry *geometry, const struct node *node)
{
    struct node afresh;
    mtb_position position = node_position(geometry, node);
    node_init(geometry, &position, &afresh);
    for (int cell = 0; cell < geometry->cells; cell++) {
        /* Only the places of the used numbers depend on the order of the moves. */
        int8_t place = node->places[cell], fresh_place = afresh.places[cell];
        if (node->numbers[place] != afresh.numbers[fresh_place] ||
            (!node->cells[cell] && place != fresh_place))
            return false;
    }
    return memcmp(node->product, afresh.product, sizeof afresh.product) == 0 &&
           memcmp(node->open, afresh.open, sizeof afresh.open) == 0 && node->ply == afresh.ply &&
           node->empties == afresh.empties && node->empty == afresh.empty &&
           node->unused == afresh.unused;
}

struct bounds node_margin_bounds(const struct geometry *geometry, const struct node *node)
{
    /* Every line takes the smallest numbers, or the largest. On 2x8 two such rows still fit. The
     * columns' totals are negative. */
    int32_t least[2] = {0, 0}, most[2] = {0, 0};
    for (int line = 0; line < geometry->lines; line++) {
        int32_t low = node->product[line], high = low;
        for (int i = 0; i < node->open[line]; i++) {
            low *= node->numbers[i];
            high *= node->numbers[node->empties - 1 - i];
        }
        least[line >= geometry->board.rows] += low;
        most[line >= geometry->board.rows] += high;
    }
    return (struct bounds){least[0] + most[1], most[0] + least[1]};
}

/* With the placed numbers known, the margin is a polynomial in the numbers of the last three cells.
 * Each line adds its product so far to the term for the set of those cells that it holds. */
struct last_terms {
    int32_t of[1 << CLOSED_FORM_EMPTIES]; /* by the set, as a mask */
};

static inline struct last_terms last_terms(const struct geometry *geometry, const struct node *node)
{
    struct last_terms terms = {{0}};
    uint8_t set_of[MAX_LINES] = {0};
    for (uint32_t cells = node->empty, bit = 1; cells; cells &= cells - 1, bit *= 2) {
        set_of[geometry->row_of[__builtin_ctz(cells)]] |= (uint8_t)bit;
        set_of[geometry->col_of[__builtin_ctz(cells)]] |= (uint8_t)bit;
    }
    int32_t sign = node_sign(node);
    for (int line = 0; line < geometry->lines; line++)
        terms.of[set_of[line]] += node->product[line] * sign;
    return terms;
}

/* The mover's value if the cells get these numbers. A cell that is not there has no terms. */
static inline int32_t value_of_fill(const struct last_terms *terms, int32_t a, int32_t b, int32_t c)
{
    const int32_t *of = terms->of;
    return of[0] + of[1] * a + (of[2] + of[3] * a) * b +
           (of[4] + of[5] * a + (of[6] + of[7] * a) * b) * c;
}

static inline int32_t best_of_two(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

int32_t node_closed_form(const struct geometry *geometry, const struct node *node)
{
    struct last_terms terms = last_terms(geometry, node);
    int32_t x = node_number(node, 0), y = node_number(node, 1), z = node_number(node, 2);
    int32_t even = value_of_fill(&terms, x, y, z), odd = value_of_fill(&terms, y, x, z);
    if (node->empties < 2)
        return even;
    if (node->empties == 2) /* the mover picks the fill */
        return best_of_two(even, odd);
    /* A move leaves the opponent to choose between one even and one odd permutation of the three
     * numbers, and any such pair can be left. So the mover leaves the best of each. */
    even = best_of_two(even,
                       best_of_two(value_of_fill(&terms, y, z, x), value_of_fill(&terms, z, x, y)));
    odd = best_of_two(odd,
                      best_of_two(value_of_fill(&terms, x, z, y), value_of_fill(&terms, z, y, x)));
    return even < odd ? even : odd;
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
