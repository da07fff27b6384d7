#include "query/cli/matrix/draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/program/program.h"

const char *side_to_move(const mtb_position *position)
{
    int ply = mtb_ply(position);
    return ply == position->board.rows * position->board.cols ? NULL : ply % 2 ? "second" : "first";
}

const char *winner_name(int32_t margin, struct terms terms)
{
    int32_t even = terms.winner_only ? 0 : terms.handicap;
    return margin > even ? "first" : margin < even ? "second" : "draw";
}

struct number_text move_text(mtb_move move)
{
    struct number_text result;
    (void)snprintf(result.text, sizeof result.text, "r%dc%d=%d", move.row, move.col, move.number);
    return result;
}

void put_handicap(int32_t handicap)
{
    printf("%lld point%s given to the %s player", llabs(handicap), llabs(handicap) == 1 ? "" : "s",
           handicap > 0 ? "second" : "first");
}

void put_outcome(const mtb_answer *answer, struct terms terms)
{
    /* The winner's score comes first, but under a handicap the first player's does. */
    bool first_wins = answer->margin > 0 || terms.handicap;
    const char *winner = winner_name(answer->margin, terms);
    long long lead = terms.winner_only ? 0 : llabs((long long)answer->margin - terms.handicap);
    printf(strcmp(winner, "draw") == 0 ? "a %s" : "the %s player wins", winner);
    if (lead)
        printf(" by %lld", lead);
    if (terms.handicap) {
        fputs(", with ", stdout);
        put_handicap(terms.handicap);
    }
    if (terms.handicap && !terms.winner_only)
        printf("; the margin is %" PRId32, answer->margin);
    if (answer->first_score != MTB_NO_SCORE)
        printf(", %" PRId32 " to %" PRId32, first_wins ? answer->first_score : answer->second_score,
               first_wins ? answer->second_score : answer->first_score);
}

void put_verdict(const mtb_position *position, const mtb_answer *answer, struct terms terms)
{
    const char *side = side_to_move(position);
    if (side)
        printf("The %s player moves. With best play: ", side);
    else
        fputs("The game is over: ", stdout);
    put_outcome(answer, terms);
    puts(".");
}

/* Colour only repeats what signs and stars already say. */
void set_style(const char *style)
{
    const char *no_colour = getenv("NO_COLOR");
    if (!(no_colour && *no_colour) && is_terminal(stdout))
        printf("\033[%sm", style);
}

const char *winner_style(int64_t lead)
{
    return lead > 0 ? "36" : lead < 0 ? "33" : "39";
}

int put_margin(int32_t margin, int32_t handicap, int width)
{
    set_style(winner_style((int64_t)margin - handicap));
    int printed = printf(margin ? "%+*" PRId32 : "%*" PRId32, width, margin);
    set_style("0");
    return printed;
}

int digits_of(int32_t number)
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

void put_rule(int cols, const int *widths)
{
    printf("%*s+", LABEL_WIDTH, "");
    for (int col = 0; col < cols; col++)
        for (int i = 0; i <= widths[col]; i++)
            putchar(i < widths[col] ? '-' : '+');
    putchar('\n');
}

void put_column_labels(int cols, const int *widths)
{
    for (int col = 0, owed = LABEL_WIDTH + 1; col < cols; owed = widths[col++] / 2)
        printf("%*s%d", owed + (widths[col] + 1) / 2, "c", col + 1);
    putchar('\n');
}

/* Right-aligned in `width`, in the colour of the player who scores it; nothing if it is 0. */
static void put_product(int32_t product, int width, int32_t sign)
{
    set_style(winner_style(sign));
    printf("%*.0d", width, product);
    set_style("0");
}

void draw_board(const mtb_position *position, const char marks[MTB_MAX_CELLS])
{
    static const char NO_MARKS[MTB_MAX_CELLS];
    marks = marks ? marks : NO_MARKS;
    int rows = position->board.rows, cols = position->board.cols, width = 5;
    for (int col = 0; col < cols; col++) {
        int needed = digits_of(line_product(position->cells + col, rows, (size_t)cols)) + 1;
        width = needed > width ? needed : width;
    }
    int widths[MTB_MAX_SIDE] = {0};
    for (int col = 0; col < cols; col++)
        widths[col] = width;
    put_column_labels(cols, widths);
    put_rule(cols, widths);
    const uint8_t *cells = position->cells;
    for (int row = 0; row < rows; row++, cells += cols) {
        printf("r%d |", row + 1);
        for (int col = 0; col < cols; col++, marks++)
            printf(cells[col] ? "%*d  |" : "%*c  |", width - 2,
                   cells[col] ? cells[col]
                   : *marks   ? *marks
                              : '.');
        int32_t product = line_product(cells, cols, 1);
        put_product(product, product ? digits_of(product) + 1 : 0, 1);
        putchar('\n');
        put_rule(cols, widths);
    }
    for (int col = 0; col < cols; col++)
        put_product(line_product(position->cells + col, rows, (size_t)cols),
                    col ? width + 1 : LABEL_WIDTH + width, -1);
    putchar('\n');
}

void put_numbers_left(const mtb_position *position)
{
    int cells = position->board.rows * position->board.cols;
    fputs("Numbers left:", stdout);
    for (int number = 1; number <= cells; number++)
        if (!memchr(position->cells, number, (size_t)cells))
            printf(" %d", number);
    putchar('\n');
}
