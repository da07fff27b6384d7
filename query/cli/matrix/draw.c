#include "query/cli/matrix/draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SCREEN_WIDTH = 80,
    LABEL_WIDTH = 3 /* "r1 " */
};

struct number_text move_text(mtb_move move)
{
    struct number_text result;
    (void)snprintf(result.text, sizeof result.text, "r%dc%d=%d", move.row, move.col, move.number);
    return result;
}

void put_outcome(const mtb_answer *answer)
{
    bool first_wins = answer->margin > 0;
    if (answer->margin == 0)
        fputs("a draw", stdout);
    else
        printf("the %s player wins by %d", first_wins ? "first" : "second", abs(answer->margin));
    if (answer->first_score != MTB_NO_SCORE)
        printf(", %" PRId32 " to %" PRId32, first_wins ? answer->first_score : answer->second_score,
               first_wins ? answer->second_score : answer->first_score);
}

/* Colour only repeats what signs and stars already say. */
static void set_style(const char *style)
{
    const char *no_colour = getenv("NO_COLOR");
    if (!(no_colour && *no_colour) && isatty(STDOUT_FILENO))
        printf("\033[%sm", style);
}

static const char *winner_style(int32_t margin)
{
    return margin > 0 ? "36" : margin < 0 ? "33" : "39";
}

static int put_margin(int32_t margin, int width)
{
    set_style(winner_style(margin));
    int printed = printf(margin ? "%+*" PRId32 : "%*" PRId32, width, margin);
    set_style("0");
    return printed;
}

static int digits_of(int32_t number)
{
    return snprintf(NULL, 0, "%d", abs(number));
}

/* The product of the numbers in one line, or 0 if it has none. */
static int32_t line_product(const uint8_t *cell, int length, size_t step)
{
    int32_t product = 0;
    for (int i = 0; i < length; i++, cell += step)
        if (*cell)
            product = product ? product * *cell : *cell;
    return product;
}

static void put_rule(int cols, int width)
{
    printf("%*s+", LABEL_WIDTH, "");
    for (int i = 1; i <= cols * (width + 1); i++)
        putchar(i % (width + 1) ? '-' : '+');
    putchar('\n');
}

static void put_column_labels(int cols, int width)
{
    for (int col = 0; col < cols; col++)
        printf("%*s%d", col ? width : LABEL_WIDTH + 1 + (width + 1) / 2, "c", col + 1);
    putchar('\n');
}

/* Right-aligned in `width`, in the colour of the player who scores it; nothing if it is 0. */
static void put_product(int32_t product, int width, int32_t sign)
{
    set_style(winner_style(sign));
    printf("%*.0d", width, product);
    set_style("0");
}

void draw_board(const mtb_position *position)
{
    int rows = position->board.rows, cols = position->board.cols, width = 5;
    for (int col = 0; col < cols; col++) {
        int needed = digits_of(line_product(position->cells + col, rows, (size_t)cols)) + 1;
        width = needed > width ? needed : width;
    }
    put_column_labels(cols, width);
    put_rule(cols, width);
    const uint8_t *cells = position->cells;
    for (int row = 0; row < rows; row++, cells += cols) {
        printf("r%d |", row + 1);
        for (int col = 0; col < cols; col++)
            printf(cells[col] ? "%*d  |" : "%*c  |", width - 2, cells[col] ? cells[col] : '.');
        int32_t product = line_product(cells, cols, 1);
        put_product(product, product ? digits_of(product) + 1 : 0, 1);
        putchar('\n');
        put_rule(cols, width);
    }
    for (int col = 0; col < cols; col++)
        put_product(line_product(position->cells + col, rows, (size_t)cols),
                    col ? width + 1 : LABEL_WIDTH + width, -1);
    putchar('\n');
}

/* Each empty cell holds an entry for each unused number, `across` to a line. */
struct grid {
    const mtb_answer *by_cell[MTB_MAX_CELLS][MTB_MAX_CELLS]; /* in ascending order of number */
    int32_t best_margin;
    int numbers, across, lines;
    int number_width, margin_width, entry_width, width;
};

static void lay_out(struct grid *grid, const mtb_position *position, const mtb_answer *moves,
                    size_t count)
{
    int cols = position->board.cols, cells = position->board.rows * cols;
    uint32_t unused = 0;
    for (size_t i = 0; i < count; i++)
        unused |= 1U << moves[i].move.number;
    for (size_t i = 0; i < count; i++) {
        mtb_move move = moves[i].move;
        int pick = __builtin_popcount(unused & ((1U << move.number) - 1)),
            width = digits_of(moves[i].margin) + 1;
        grid->by_cell[(move.row - 1) * cols + move.col - 1][pick] = &moves[i];
        grid->margin_width = width > grid->margin_width ? width : grid->margin_width;
    }
    grid->best_margin = moves[0].margin;
    grid->numbers = __builtin_popcount(unused);
    grid->number_width = digits_of(cells);
    grid->entry_width = grid->number_width + grid->margin_width + 3; /* " 5:+40*" */
    int fitting = ((SCREEN_WIDTH - LABEL_WIDTH - 1) / cols - 1) / grid->entry_width;
    grid->across = 1;
    while (grid->across < fitting && grid->across * grid->across < grid->numbers)
        grid->across++;
    grid->lines = (grid->numbers + grid->across - 1) / grid->across;
    grid->width = grid->across * grid->entry_width;
}

static void put_entries(const struct grid *grid, int cell, int line)
{
    for (int pick = line * grid->across; pick < (line + 1) * grid->across; pick++) {
        const mtb_answer *move = pick < grid->numbers ? grid->by_cell[cell][pick] : NULL;
        if (!move) {
            printf("%*s", grid->entry_width, "");
            continue;
        }
        bool is_best = move->margin == grid->best_margin;
        putchar(' ');
        if (is_best)
            set_style("1;7");
        printf("%*d:", grid->number_width, move->move.number);
        put_margin(move->margin, grid->margin_width);
        putchar(is_best ? '*' : ' ');
    }
}

static void put_placed(const struct grid *grid, int number, int line)
{
    int before = (grid->width + grid->number_width) / 2;
    set_style("1");
    printf("%*.0d%*s", before, line == (grid->lines - 1) / 2 ? number : 0, grid->width - before,
           "");
    set_style("0");
}

void draw_moves(const mtb_position *position, const mtb_answer *moves, size_t count)
{
    struct grid grid = {0};
    int cols = position->board.cols;
    lay_out(&grid, position, moves, count);
    put_column_labels(cols, grid.width);
    put_rule(cols, grid.width);
    for (int row = 0; row < position->board.rows; row++) {
        for (int line = 0; line < grid.lines; line++) {
            printf(line == (grid.lines - 1) / 2 ? "r%d |" : "   |", row + 1);
            for (int cell = row * cols; cell < (row + 1) * cols; cell++) {
                if (position->cells[cell])
                    put_placed(&grid, position->cells[cell], line);
                else
                    put_entries(&grid, cell, line);
                putchar('|');
            }
            putchar('\n');
        }
        put_rule(cols, grid.width);
    }
    printf("%*snumber:margin, where + is the first player's win, - the second's, * best\n",
           LABEL_WIDTH, "");
}

void list_moves(const mtb_answer *moves, size_t count)
{
    int indent = 0, column = 0;
    for (size_t i = 0; i < count; i++) {
        const mtb_answer *move = &moves[i];
        if (i == 0 || move->margin != move[-1].margin ||
            move->first_score != move[-1].first_score) {
            putchar('\n');
            indent = put_margin(move->margin, 7);
            if (move->first_score != MTB_NO_SCORE)
                indent +=
                    printf("  %5" PRId32 " to %-5" PRId32, move->first_score, move->second_score);
            column = indent;
        } else if (column + (int)sizeof "r1c1=16" > SCREEN_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf(" %s", move_text(move->move).text);
    }
    putchar('\n');
}
