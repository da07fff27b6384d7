#include "query/cli/matrix/chart.h"

#include <inttypes.h>
#include <stdio.h>

#include "query/cli/matrix/draw.h"

enum {
    SCREEN_WIDTH = 80,
    BARE_WIDTH = sizeof "as r1c1" - 1, /* of a column with no entries */
};

/* A cell with moves holds an entry for each unused number, `across` to a line. */
struct chart {
    const mtb_position *position;
    int32_t handicap;
    const mtb_answer *by_cell[MTB_MAX_CELLS][MTB_MAX_CELLS]; /* in ascending order of number */
    uint32_t full_rows, full_cols;                           /* the lines that have entries */
    const mtb_answer *best;
    int numbers, across;
    int number_width, margin_width, entry_width, widths[MTB_MAX_SIDE];
};

static void sort_into_cells(struct chart *chart, const mtb_answer *moves, size_t count)
{
    mtb_board board = chart->position->board;
    uint32_t unused = 0;
    for (size_t i = 0; i < count; i++)
        unused |= 1U << moves[i].move.number;
    for (size_t i = 0; i < count; i++) {
        mtb_move move = moves[i].move;
        int pick = __builtin_popcount(unused & ((1U << move.number) - 1)),
            width = digits_of(moves[i].margin) + 1;
        chart->by_cell[(move.row - 1) * board.cols + move.col - 1][pick] = &moves[i];
        chart->full_rows |= 1U << (move.row - 1);
        chart->full_cols |= 1U << (move.col - 1);
        chart->margin_width = width > chart->margin_width ? width : chart->margin_width;
    }
    chart->best = moves;
    chart->numbers = __builtin_popcount(unused);
    chart->number_width = digits_of(board.rows * board.cols);
    chart->entry_width = chart->number_width + chart->margin_width + 3; /* " 5:+40*" */
}

/* False if the board is too wide for the screen. */
static bool choose_widths(struct chart *chart)
{
    int cols = chart->position->board.cols, full = __builtin_popcount(chart->full_cols);
    int room = SCREEN_WIDTH - LABEL_WIDTH - 1 - cols - (cols - full) * BARE_WIDTH;
    int fitting = room / full / chart->entry_width;
    chart->across = 1;
    while (chart->across < fitting && chart->across * chart->across < chart->numbers)
        chart->across++;
    for (int col = 0; col < cols; col++) {
        int width = chart->full_cols >> col & 1 ? chart->across * chart->entry_width : 0;
        chart->widths[col] = width > BARE_WIDTH ? width : BARE_WIDTH;
    }
    return fitting > 0;
}

static int put_entries(const struct chart *chart, int cell, int line)
{
    int printed = 0;
    for (int pick = line * chart->across;
         pick < (line + 1) * chart->across && pick < chart->numbers; pick++) {
        const mtb_answer *move = chart->by_cell[cell][pick];
        bool is_best = move->margin == chart->best->margin;
        putchar(' ');
        if (is_best)
            set_style("1;7");
        printf("%*d:", chart->number_width, move->move.number);
        put_margin(move->margin, chart->handicap, chart->margin_width);
        putchar(is_best ? '*' : ' ');
        printed += chart->entry_width;
    }
    return printed;
}

/* A placed number, or the cell that this one repeats. */
static int put_caption(const struct chart *chart, int cell, int width)
{
    int cols = chart->position->board.cols, number = chart->position->cells[cell];
    mtb_move here = {(uint8_t)(cell / cols + 1), (uint8_t)(cell % cols + 1),
                     chart->best->move.number};
    mtb_move twin = mtb_first_twin(chart->position, here);
    if (!number)
        return printf("%*s r%dc%d", (width - BARE_WIDTH) / 2 + 2, "as", twin.row, twin.col);
    set_style("1");
    int printed = printf("%*d", (width + chart->number_width) / 2, number);
    set_style("0");
    return printed;
}

static int lines_of_a_cell(const struct chart *chart)
{
    return (chart->numbers + chart->across - 1) / chart->across;
}

static void put_row(const struct chart *chart, int row)
{
    int cols = chart->position->board.cols,
        lines = chart->full_rows >> row & 1 ? lines_of_a_cell(chart) : 1;
    for (int line = 0; line < lines; line++) {
        bool is_middle = line == (lines - 1) / 2;
        printf(is_middle ? "r%d |" : "   |", row + 1);
        for (int col = 0, cell = row * cols; col < cols; col++, cell++) {
            int printed = chart->by_cell[cell][0] ? put_entries(chart, cell, line)
                          : is_middle             ? put_caption(chart, cell, chart->widths[col])
                                                  : 0;
            printf("%*s|", chart->widths[col] - printed, "");
        }
        putchar('\n');
    }
}

static void put_cells_below(struct chart *chart)
{
    mtb_board board = chart->position->board;
    chart->across = (SCREEN_WIDTH - (int)sizeof "r1c1") / chart->entry_width;
    for (int cell = 0; cell < board.rows * board.cols; cell++) {
        for (int line = 0; chart->by_cell[cell][0] && line < lines_of_a_cell(chart); line++) {
            printf(line ? "    " : "r%dc%d", cell / board.cols + 1, cell % board.cols + 1);
            put_entries(chart, cell, line);
            putchar('\n');
        }
    }
}

void draw_moves(const mtb_position *position, const mtb_answer *moves, size_t count,
                int32_t handicap)
{
    struct chart chart = {.position = position, .handicap = handicap};
    if (count == 0) {
        draw_board(position, NULL);
        return;
    }
    sort_into_cells(&chart, moves, count);
    if (choose_widths(&chart)) {
        put_column_labels(position->board.cols, chart.widths);
        put_rule(position->board.cols, chart.widths);
        for (int row = 0; row < position->board.rows; row++) {
            put_row(&chart, row);
            put_rule(position->board.cols, chart.widths);
        }
    } else {
        draw_board(position, NULL);
        put_cells_below(&chart);
    }
    printf("%*snumber:margin, where ", LABEL_WIDTH, "");
    if (handicap)
        printf("above %" PRId32 " is the first player's win, below it the second's, * best\n",
               handicap);
    else
        puts("+ is the first player's win, - the second's, * best");
}

static int put_outcome_columns(const mtb_answer *move, int32_t handicap, int width)
{
    int printed = put_margin(move->margin, handicap, width);
    if (move->first_score != MTB_NO_SCORE)
        printed += printf("  %*" PRId32 " to %-5" PRId32, width - 2, move->first_score,
                          move->second_score);
    return printed;
}

/* Goes on to a new line if the screen is full. Returns the column after the move. */
static int put_listed(mtb_move move, int column, int indent)
{
    if (column + (int)sizeof "r1c1=16" > SCREEN_WIDTH)
        column = printf("\n%*s", indent, "") - 1;
    return column + printf(" %s", move_text(move).text);
}

void list_winners(const mtb_position *position, const mtb_answer *moves, size_t count)
{
    static const char *const HEADINGS[] = {"lose:", "draw:", "win: "};
    int sign = mtb_ply(position) % 2 ? -1 : 1, indent = 0, column = 0;
    for (const mtb_answer *move = moves; move < moves + count; move++) {
        if (move == moves || move->margin != move[-1].margin)
            column = indent = printf("\n%s", HEADINGS[move->margin * sign + 1]) - 1;
        column = put_listed(move->move, column, indent);
    }
    puts(count ? "\n" : "");
}

void list_moves(const mtb_answer *moves, size_t count, size_t most, int32_t handicap,
                const char *title)
{
    int width = 7, indent = 0, column = 0;
    for (size_t i = 0; i < count; i++)
        width = digits_of(moves[i].margin) + 2 > width ? digits_of(moves[i].margin) + 2 : width;
    printf("%*s%*s %s", width, "margin", moves->first_score == MTB_NO_SCORE ? 0 : width + 9,
           moves->first_score == MTB_NO_SCORE ? "" : "final scores ", title);
    for (const mtb_answer *move = moves; move < moves + count; move++) {
        if (move == moves || move->margin != move[-1].margin ||
            move->first_score != move[-1].first_score) {
            if (most-- == 0)
                break;
            putchar('\n');
            column = indent = put_outcome_columns(move, handicap, width);
        }
        column = put_listed(move->move, column, indent);
    }
    puts("\n");
}
