/* Positions without tables: checking, playing and the canonical form. */
#include "query/rules/position.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "query/mtb.h"

mtb_status board_check(int rows, int cols, mtb_error *error)
{
    if (rows > MTB_MAX_SIDE || cols > MTB_MAX_SIDE ||
        !board_is_valid((mtb_board){(uint8_t)rows, (uint8_t)cols}))
        return FAIL(error, MTB_BAD_INPUT,
                    "a %dx%d board is not allowed: boards have 1 to %d rows, 1 to %d columns and "
                    "at most %d cells",
                    rows, cols, MTB_MAX_SIDE, MTB_MAX_SIDE, MTB_MAX_CELLS);
    return MTB_OK;
}

mtb_status ply_check(mtb_board board, int ply, mtb_error *error)
{
    TRY(board_check(board.rows, board.cols, error));
    if (ply < 0 || ply > board_cells(board))
        return FAIL(error, MTB_BAD_INPUT, "a %dx%d board has plies 0 to %d, not %d", board.rows,
                    board.cols, board_cells(board), ply);
    return MTB_OK;
}

mtb_status position_check(const mtb_position *position, mtb_error *error)
{
    TRY(board_check(position->board.rows, position->board.cols, error));
    int cells = board_cells(position->board), cols = position->board.cols;
    uint32_t seen = 0;
    for (int cell = 0; cell < cells; cell++) {
        int number = position->cells[cell];
        if (number > cells)
            return FAIL(error, MTB_BAD_INPUT,
                        "the number %d at r%dc%d is too large: a %dx%d board holds 1 to %d", number,
                        cell / cols + 1, cell % cols + 1, position->board.rows, cols, cells);
        if (seen >> number & 1) {
            int first = 0;
            while (position->cells[first] != number)
                first++;
            return FAIL(error, MTB_BAD_INPUT, "the number %d is repeated, at r%dc%d and r%dc%d",
                        number, first / cols + 1, first % cols + 1, cell / cols + 1,
                        cell % cols + 1);
        }
        seen |= (1U << number) & ~1U;
    }
    return MTB_OK;
}

int mtb_ply(const mtb_position *position)
{
    struct placement placement;
    return placement_of(position, &placement) ? placement.ply : -1;
}

mtb_status mtb_play(mtb_position *position, mtb_move move, mtb_error *error)
{
    TRY(position_check(position, error));
    mtb_board board = position->board;
    if (move.row < 1 || move.row > board.rows || move.col < 1 || move.col > board.cols)
        return FAIL(error, MTB_BAD_INPUT, "r%dc%d is off the %dx%d board", move.row, move.col,
                    board.rows, board.cols);
    if (move.number < 1)
        return FAIL(error, MTB_BAD_INPUT, "a move places a number from 1 to %d",
                    board_cells(board));
    const uint8_t *twice = memchr(position->cells, move.number, (size_t)board_cells(board));
    mtb_position next = *position;
    uint8_t *cell = &next.cells[(move.row - 1) * board.cols + move.col - 1];
    if (*cell)
        return FAIL(error, MTB_BAD_INPUT, "r%dc%d already holds %d", move.row, move.col, *cell);
    if (twice)
        return FAIL(error, MTB_BAD_INPUT, "%d is already at r%dc%d", move.number,
                    (int)(twice - position->cells) / board.cols + 1,
                    (int)(twice - position->cells) % board.cols + 1);
    *cell = move.number;
    if (move.number > board_cells(board))
        return position_check(&next, error);
    *position = next;
    return MTB_OK;
}

mtb_status game_replay(const mtb_game *game, mtb_position positions[MTB_MAX_CELLS + 1],
                       mtb_error *error)
{
    positions[0] = game->start;
    TRY(position_check(positions, error));
    if (game->count > MTB_MAX_CELLS)
        return FAIL(error, MTB_BAD_INPUT, "a game has at most %d moves", MTB_MAX_CELLS);
    for (int i = 0; i < game->count; i++) {
        mtb_error cause;
        positions[i + 1] = positions[i];
        if (mtb_play(&positions[i + 1], game->moves[i], &cause) != MTB_OK)
            return FAIL(error, MTB_BAD_INPUT, "move %d: %.900s", mtb_ply(&positions[i]) + 1,
                        cause.message);
    }
    return MTB_OK;
}

static bool line_is_empty(const uint8_t *cell, int length, int step)
{
    for (int i = 0; i < length; i++)
        if (cell[i * step])
            return false;
    return true;
}

/* The first empty line, if this one is empty. The steps are from one line to the next, and along a
 * line. */
static int twin_line(const uint8_t *cells, int line, int line_step, int length, int step)
{
    if (!line_is_empty(cells + line * line_step, length, step))
        return line;
    int first = 0;
    while (!line_is_empty(cells + first * line_step, length, step))
        first++;
    return first;
}

int first_twin_cell(const mtb_position *position, int cell)
{
    int rows = position->board.rows, cols = position->board.cols;
    return twin_line(position->cells, cell / cols, cols, cols, 1) * cols +
           twin_line(position->cells, cell % cols, 1, rows, cols);
}

mtb_move mtb_first_twin(const mtb_position *position, mtb_move move)
{
    mtb_position next = *position;
    if (mtb_play(&next, move, NULL) != MTB_OK)
        return move;
    int cols = position->board.cols;
    int twin = first_twin_cell(position, (move.row - 1) * cols + move.col - 1);
    return (mtb_move){(uint8_t)(twin / cols + 1), (uint8_t)(twin % cols + 1), move.number};
}

/* Adds a line, counted from 1, to the end of an order that lacks it. */
static void append_line(uint8_t order[MTB_MAX_SIDE], int line)
{
    while (*order && *order != line)
        order++;
    *order = (uint8_t)line;
}

/* Lines come in the order of their smallest numbers, and then the empty ones as they stand. */
mtb_status mtb_canonical_order(const mtb_position *position, uint8_t rows[MTB_MAX_SIDE],
                               uint8_t cols[MTB_MAX_SIDE], mtb_error *error)
{
    struct placement placement;
    if (!placement_of(position, &placement))
        return position_check(position, error);
    memset(rows, 0, MTB_MAX_SIDE);
    memset(cols, 0, MTB_MAX_SIDE);
    for (uint32_t left = placement.subset; left; left &= left - 1) {
        append_line(rows, spot_row(placement.spot_of[__builtin_ctz(left) + 1]) + 1);
        append_line(cols, spot_col(placement.spot_of[__builtin_ctz(left) + 1]) + 1);
    }
    for (int row = 1; row <= position->board.rows; row++)
        append_line(rows, row);
    for (int col = 1; col <= position->board.cols; col++)
        append_line(cols, col);
    return MTB_OK;
}

mtb_status mtb_canonical(const mtb_position *position, mtb_position *canonical, uint64_t *index,
                         mtb_error *error)
{
    uint8_t rows[MTB_MAX_SIDE] = {0}, cols[MTB_MAX_SIDE] = {0};
    TRY(mtb_canonical_order(position, rows, cols, error));
    mtb_position swapped = {.board = position->board};
    int width = swapped.board.cols;
    for (int row = 0; row < swapped.board.rows; row++)
        for (int col = 0; col < width; col++)
            swapped.cells[row * width + col] =
                position->cells[(rows[row] - 1) * width + cols[col] - 1];
    *canonical = swapped;
    struct placement placement;
    if (index && placement_of(&swapped, &placement)) {
        struct ply_index ply;
        index_init(&ply, swapped.board, placement.ply);
        *index = index_of(&ply, &placement);
    }
    return MTB_OK;
}

uint64_t mtb_position_count(mtb_board board, int ply)
{
    bool exists = board_is_valid(board) && ply >= 0 && ply <= board_cells(board);
    return exists ? ply_positions(board, ply) : 0;
}

mtb_status mtb_position_at(mtb_board board, int ply, uint64_t index, mtb_position *position,
                           mtb_error *error)
{
    struct ply_index all;
    TRY(ply_check(board, ply, error));
    index_init(&all, board, ply);
    if (index >= all.positions)
        return FAIL(error, MTB_BAD_INPUT,
                    "ply %d of %dx%d has indexes 0 to %" PRIu64 ", not %" PRIu64, ply, board.rows,
                    board.cols, all.positions - 1, index);
    position_at(&all, index, position);
    return MTB_OK;
}
