/* The best pairing, by trying them all. Nine empty cells have 81 first moves, 105 ways to pair the
 * other cells and 105 to pair the numbers. Each of those allows 384 full boards, but one poor board
 * is enough to show that a pairing is no better than the best so far, so few are scored. */
#include <string.h>

#include "base/error.h"
#include "format/board.h"
#include "query/mtb.h"
#include "query/rules/position.h"

enum {
    MAX_PAIRED = 2 * MTB_MAX_PAIRS,
    MAX_MATCHINGS = 7 * 5 * 3 /* ways to pair that many things */
};

/* Each is the things 0, 1, 2, ... in an order that puts partners side by side. */
struct matchings {
    int count;
    uint8_t list[MAX_MATCHINGS][MAX_PAIRED];
};

/* Pairs the first thing that is `left` with each other in turn, which lists them in ascending
 * order. */
static void list_matchings(struct matchings *all, unsigned left, uint8_t *order, int placed)
{
    if (!left) {
        memcpy(all->list[all->count++], order, MAX_PAIRED);
        return;
    }
    order[placed] = (uint8_t)__builtin_ctz(left);
    left &= left - 1;
    for (unsigned others = left; others; others &= others - 1) {
        order[placed + 1] = (uint8_t)__builtin_ctz(others);
        list_matchings(all, left & ~(1U << order[placed + 1]), order, placed + 2);
    }
}

/* One pairing on a board. Values are the owner's: the margin times `sign`. */
struct candidate {
    mtb_position position;
    int32_t sign;
    int pairs;
    uint8_t cells[MAX_PAIRED], numbers[MAX_PAIRED]; /* partners side by side */
    int try_first[MTB_MAX_PAIRS]; /* what refuted the last pairing, which was much like this one */
};

/* The opponent decides which pair of numbers goes into each pair of cells, and which way round.
 * Returns the owner's worst value from pair `pair` on, or any value as poor as `enough`. */
static int32_t worst_value(struct candidate *candidate, int pair, unsigned used, int32_t enough)
{
    int32_t worst = INT32_MAX, first, second;
    if (pair == candidate->pairs) {
        board_scores(&candidate->position, &first, &second);
        return (first - second) * candidate->sign;
    }
    for (int nth = 0; nth < MAX_PAIRED && worst > enough; nth++) {
        int number = (candidate->try_first[pair] + nth) % MAX_PAIRED;
        if (number / 2 >= candidate->pairs || (used >> number / 2 & 1))
            continue;
        candidate->position.cells[candidate->cells[2 * pair]] = candidate->numbers[number];
        candidate->position.cells[candidate->cells[2 * pair + 1]] = candidate->numbers[number ^ 1];
        int32_t value = worst_value(candidate, pair + 1, used | 1U << number / 2, enough);
        worst = value < worst ? value : worst;
        if (worst <= enough)
            candidate->try_first[pair] = number;
    }
    return worst;
}

static mtb_cell cell_at(mtb_board board, int cell)
{
    return (mtb_cell){(uint8_t)(cell / board.cols + 1), (uint8_t)(cell % board.cols + 1)};
}

static void keep_candidate(const struct candidate *candidate, int32_t value, mtb_move move,
                           mtb_pairing *best)
{
    best->margin = value * candidate->sign;
    best->move = move;
    for (int i = 0; i < 2 * candidate->pairs; i++) {
        best->cells[i / 2][i % 2] = cell_at(candidate->position.board, candidate->cells[i]);
        best->numbers[i / 2][i % 2] = candidate->numbers[i];
    }
}

/* Tries each pairing of a position with an even count of empty cells, which `move` led to. */
static void try_pairings(const mtb_position *position, mtb_move move, const struct matchings *all,
                         mtb_pairing *best)
{
    uint8_t cells[MAX_PAIRED] = {0}, numbers[MAX_PAIRED] = {0};
    for (int i = 0, empty = 0, unused = 0; i < board_cells(position->board); i++) {
        if (!position->cells[i])
            cells[empty++] = (uint8_t)i;
        if (!memchr(position->cells, i + 1, (size_t)board_cells(position->board)))
            numbers[unused++] = (uint8_t)(i + 1);
    }
    struct candidate candidate = {*position, best->first_owns ? 1 : -1, .pairs = best->pairs};
    for (int by_cell = 0; by_cell < all->count; by_cell++) {
        for (int by_number = 0; by_number < all->count; by_number++) {
            for (int i = 0; i < MAX_PAIRED; i++) {
                candidate.cells[i] = cells[all->list[by_cell][i]];
                candidate.numbers[i] = numbers[all->list[by_number][i]];
            }
            int32_t to_beat = best->margin * candidate.sign,
                    value = worst_value(&candidate, 0, 0, to_beat);
            if (value > to_beat)
                keep_candidate(&candidate, value, move, best);
        }
    }
}

mtb_status mtb_best_pairing(const mtb_position *position, mtb_pairing *pairing, mtb_error *error)
{
    TRY(position_check(position, error));
    int cells = board_cells(position->board), empties = cells - mtb_ply(position);
    if (empties > MAX_PAIRED + 1)
        return FAIL(error, MTB_BAD_INPUT,
                    "%d cells are empty, and a pairing is found for at most %d", empties,
                    MAX_PAIRED + 1);
    bool first_owns = first_player_moves(cells - 1);
    *pairing = (mtb_pairing){first_owns ? -INT32_MAX : INT32_MAX, first_owns,
                             .pairs = (uint8_t)(empties / 2)};
    struct matchings all = {0};
    list_matchings(&all, (1U << 2 * pairing->pairs) - 1, (uint8_t[MAX_PAIRED]){0}, 0);
    if (empties % 2 == 0)
        try_pairings(position, (mtb_move){0}, &all, pairing);
    for (int i = 0; empties % 2 == 1 && i < cells * cells; i++) {
        mtb_cell cell = cell_at(position->board, i / cells);
        mtb_move move = {cell.row, cell.col, (uint8_t)(i % cells + 1)};
        mtb_position next = *position;
        if (mtb_play(&next, move, NULL) == MTB_OK)
            try_pairings(&next, move, &all, pairing);
    }
    return MTB_OK;
}
