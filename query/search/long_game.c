/* Every move raises a position's index, so the values are found from the last index to the first,
 * in place: until its turn, a position holds the least value of the successors seen so far. */
#include "query/search/long_game.h"

#include <stdlib.h>

#include "base/arithmetic.h"

enum {
    MAX_LONG_LINES = 3,
    /* The value of a position with an overfull line, which no move leads to. It passes every
     * score. */
    IMPOSSIBLE = 0x7F7F7F7F,
    POLL_DIGITS = 9,
};

uint64_t long_game_bytes(const struct geometry *geometry, int empties)
{
    uint64_t bytes = geometry->long_lines ? sizeof(int32_t) : 0;
    for (int digit = 0; digit < empties; digit++)
        bytes *= (uint64_t)geometry->long_lines + 1;
    return bytes;
}

struct solver {
    struct long_game *game;
    const struct node *base;
    int lines;
    int32_t product[MAX_LONG_LINES], open[MAX_LONG_LINES];
    int32_t sign; /* of a total, for the player who moved last on a full board */
    struct poll poll;
};

static size_t place_of_digit(const struct solver *solver, int digit)
{
    return solver->game->place_of[solver->base->numbers[digit]];
}

/* Scores the full boards, by trying each line for each of the lowest digits. False if stopped. */
static bool score_full_boards(struct solver *solver, int32_t *values, int digits)
{
    if (digits == 0) {
        *values = solver->sign * (solver->product[0] + solver->product[1] + solver->product[2]);
        return true;
    }
    if (digits == POLL_DIGITS && !poll_allows(solver->poll))
        return false;
    for (int line = 0; line < solver->lines; line++) {
        int32_t product = solver->product[line];
        if (solver->open[line] == 0)
            continue;
        solver->open[line]--;
        solver->product[line] *= solver->base->numbers[digits - 1];
        if (!score_full_boards(solver, values + (line + 1) * place_of_digit(solver, digits - 1),
                               digits - 1))
            return false;
        solver->product[line] = product;
        solver->open[line]++;
    }
    return true;
}

static inline void keep_least(int32_t *values, const int32_t *successors, size_t count)
{
    typedef int32_t four_values __attribute__((vector_size(16), aligned(4), may_alias));
    size_t i = 0;
#pragma GCC unroll 4 /* or its speed on Skylake hangs on where the linker puts it */
    for (; i + 4 <= count; i += 4) {
        four_values a = *(four_values *)&values[i], b = *(const four_values *)&successors[i];
        *(four_values *)&values[i] = a ^ ((a ^ b) & (b < a));
    }
    for (; i < count; i++)
        values[i] = successors[i] < values[i] ? successors[i] : values[i];
}

static inline bool keep_least_polling(int32_t *values, const int32_t *successors, size_t count,
                                      struct poll poll)
{
    const size_t stretch = POLL_BYTES / sizeof *values;
    for (size_t done = 0; done < count; done += stretch) {
        if (done > 0 && !poll_allows(poll))
            return false;
        keep_least(values + done, successors + done, smaller(count - done, stretch));
    }
    return true;
}

/* Finishes the positions that differ only in their last digit. */
static inline void finish_last_digit(int32_t *values, int lines)
{
    int32_t least = values[0];
#pragma GCC unroll 3
    for (int digit = lines; digit > 0; digit--) {
        values[digit] = values[digit] == IMPOSSIBLE ? IMPOSSIBLE : -values[digit];
        least = values[digit] < least ? values[digit] : least;
    }
    values[0] = least == IMPOSSIBLE ? IMPOSSIBLE : -least;
}

/* The same for two digits, in code with no branches. */
static inline __attribute__((always_inline)) void finish_two_digits(int32_t *values, int lines)
{
#pragma GCC unroll 3
    for (int digit = lines; digit > 0; digit--) {
        finish_last_digit(values + digit * (lines + 1), lines);
        keep_least(values, values + digit * (lines + 1), (size_t)lines + 1);
    }
    finish_last_digit(values, lines);
}

/* Finishes the positions that differ only in their lowest digits: two or more. False if stopped. */
static bool finish(struct solver *solver, int32_t *values, int digits)
{
    if (digits == 2) {
        if (solver->lines == 2)
            finish_two_digits(values, 2);
        else
            finish_two_digits(values, MAX_LONG_LINES);
        return true;
    }
    if (digits == POLL_DIGITS && !poll_allows(solver->poll))
        return false;
    size_t place = place_of_digit(solver, digits - 1);
    for (int line = 0; line < solver->lines; line++) {
        if (solver->open[line] == 0)
            continue;
        solver->open[line]--;
        if (!finish(solver, values + (line + 1) * place, digits - 1))
            return false;
        solver->open[line]++;
        if (!keep_least_polling(values, values + (line + 1) * place, place, solver->poll))
            return false;
    }
    return finish(solver, values, digits - 1);
}

bool long_game_solve(struct long_game *game, const struct geometry *geometry,
                     const struct node *base, struct poll poll)
{
    uint64_t bytes = long_game_bytes(geometry, base->empties);
    if (bytes > game->bytes)
        long_game_clear(game);
    int32_t *values = game->values ? game->values : malloc(larger(bytes, 1));
    if (!values)
        return false;
    *game = (struct long_game){.values = values, .bytes = larger(game->bytes, bytes)};
    for (int cell = 0; cell < geometry->cells; cell++)
        game->digit_of[base->cells[cell]] = (uint8_t)long_line_digit(geometry, cell);
    for (uint32_t pick = 0, place = 1; pick < base->empties;
         pick++, place *= (uint32_t)geometry->long_lines + 1)
        game->place_of[base->numbers[pick]] = place;
    bool owner_moved_last = first_player_moves(geometry->cells - 1) == (geometry->first_long == 0);
    struct solver solver = {game, base, geometry->long_lines, {0}, {0}, owner_moved_last ? 1 : -1,
                            poll};
    for (int line = 0; line < solver.lines; line++) {
        solver.product[line] = abs(base->product[geometry->first_long + line]);
        solver.open[line] = base->open[geometry->first_long + line];
    }
    if (fill_polling(values, (uint8_t)IMPOSSIBLE, bytes, poll) &&
        score_full_boards(&solver, values, base->empties) && finish(&solver, values, base->empties))
        game->board = geometry->board;
    return true;
}

void long_game_clear(struct long_game *game)
{
    free(game->values);
    game->values = NULL;
    game->bytes = 0;
    game->board = (mtb_board){0, 0};
}

bool long_game_covers(const struct long_game *game, const struct geometry *geometry,
                      const struct node *node)
{
    if (!board_equal(game->board, geometry->board))
        return false;
    bool covers = true;
    for (int pick = 0; pick < node->empties; pick++)
        covers &= game->place_of[node->numbers[pick]] != 0;
    for (int cell = 0; cell < geometry->cells; cell++) {
        uint8_t number = (uint8_t)node->cells[cell];
        covers &= !number || game->place_of[number] ||
                  game->digit_of[number] == long_line_digit(geometry, cell);
    }
    return covers;
}

static const int32_t *value_of(const struct long_game *game, const struct geometry *geometry,
                               const struct node *node)
{
    ASSERT(long_game_covers(game, geometry, node));
    size_t index = 0;
    for (int cell = 0; cell < geometry->cells; cell++)
        index += game->place_of[node->cells[cell]] * (size_t)long_line_digit(geometry, cell);
    return &game->values[index];
}

/* The same node in a game where only the short lines score. */
static struct node short_lines_of(const struct geometry *geometry, const struct node *node)
{
    struct node rest = *node;
    for (int line = 0; line < geometry->long_lines; line++)
        rest.product[geometry->first_long + line] = 0;
    return rest;
}

/* The long lines' products multiply to the product of all the numbers. So by the inequality of the
 * means, they total at least what they would if they were equal. */
static int32_t least_long_total(const struct geometry *geometry)
{
    uint64_t all = 1, equal = 0;
    for (int number = 2; number <= geometry->cells; number++)
        all *= (uint64_t)number;
    /* The square or cube root, a bit at a time. 16! has fewer than 48 bits. */
    for (uint64_t bit = UINT64_C(1) << (48 / geometry->long_lines); bit > 0; bit /= 2) {
        uint64_t trial = equal | bit;
        if (trial * trial * (geometry->long_lines == MAX_LONG_LINES ? trial : 1) <= all)
            equal = trial;
    }
    return (int32_t)equal * geometry->long_lines;
}

struct bounds bounds_of_any_fill(const struct geometry *geometry, const struct node *node)
{
    struct bounds bounds = node_margin_bounds(geometry, node);
    if (!geometry->long_lines)
        return bounds;
    struct node rest = short_lines_of(geometry, node);
    struct bounds more = node_margin_bounds(geometry, &rest), by_means = NO_BOUNDS;
    if (geometry->first_long == 0)
        by_means.lower = more.lower + least_long_total(geometry);
    else
        by_means.upper = more.upper - least_long_total(geometry);
    return bounds_meet(bounds, by_means);
}

struct bounds long_game_bounds(const struct long_game *game, const struct geometry *geometry,
                               const struct node *node)
{
    struct node rest = short_lines_of(geometry, node);
    struct bounds more = bounds_for_mover(node_margin_bounds(geometry, &rest), node->ply);
    int32_t value = *value_of(game, geometry, node);
    return (struct bounds){value + more.lower, value + more.upper};
}

/* A move is rated by the short lines' mean, less what it gives up in the long game. */
void long_game_rate(const struct long_game *game, const struct geometry *geometry,
                    const struct node *node, const struct means *means, uint32_t cells,
                    int32_t alpha, struct move_list *list)
{
    const int32_t *value = value_of(game, geometry, node);
    int32_t to_spare = long_game_bounds(game, geometry, node).upper - alpha;
    int32_t losses[MTB_MAX_CELLS][MTB_MAX_CELLS];
    struct move_set set = {{0}};
    for (uint32_t left = cells; left; left &= left - 1) {
        int cell = __builtin_ctz(left);
        size_t digit = (size_t)long_line_digit(geometry, cell);
        for (int pick = 0; pick < node->empties; pick++) {
            losses[cell][pick] = *value + value[digit * game->place_of[node->numbers[pick]]];
            set.picks[cell] |= (uint16_t)((losses[cell][pick] < to_spare) << pick);
        }
    }
    struct node rest = short_lines_of(geometry, node);
    list->set = set;
    rate_moves(geometry, &rest, means, list);
    for (int cell = 0; cell < geometry->cells; cell++)
        for (unsigned picks = set.picks[cell]; picks; picks &= picks - 1)
            promote_move(list, move_of(cell, __builtin_ctz(picks)),
                         (float)-losses[cell][__builtin_ctz(picks)]);
}
