/* Seeded random positions, for tests and benchmarks. */
#pragma once

#include "base/random.h"
#include "format/board.h"
#include "query/mtb.h"

static inline uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    *seed = scramble(*seed);
    return *seed % limit;
}

static inline void random_order(uint64_t *seed, int count, uint8_t order[MTB_MAX_CELLS])
{
    for (int i = 0; i < MTB_MAX_CELLS; i++)
        order[i] = (uint8_t)i;
    for (int i = 1; i < count; i++) {
        uint64_t other = random_below(seed, (uint64_t)i + 1);
        order[i] = order[other];
        order[other] = (uint8_t)i;
    }
}

static inline mtb_position random_position(uint64_t *seed, mtb_board board, int ply)
{
    uint8_t cells[MTB_MAX_CELLS], numbers[MTB_MAX_CELLS];
    mtb_position position = {.board = board};
    random_order(seed, board_cells(board), cells);
    random_order(seed, board_cells(board), numbers);
    for (int i = 0; i < ply; i++)
        position.cells[cells[i]] = numbers[i] + 1;
    return position;
}

/* At a random ply from `least_ply` on. */
static inline mtb_position random_position_from(uint64_t *seed, mtb_board board, int least_ply)
{
    int plies = board_cells(board) - least_ply + 1;
    return random_position(seed, board, least_ply + (int)random_below(seed, (uint64_t)plies));
}

/* Plays a random legal move on a board that is not full, and returns it. */
static inline mtb_move play_at_random(uint64_t *seed, mtb_position *position)
{
    for (;;) {
        uint64_t draw = *seed = scramble(*seed);
        mtb_move move = {(uint8_t)(draw % position->board.rows + 1),
                         (uint8_t)((draw >> 16) % position->board.cols + 1),
                         (uint8_t)((draw >> 32) % MTB_MAX_CELLS + 1)};
        if (mtb_play(position, move, NULL) == MTB_OK)
            return move;
    }
}

/* From a position of that ply. It may be unfinished. */
static inline mtb_game random_game(uint64_t *seed, mtb_board board, int ply)
{
    mtb_game game = {.start = random_position(seed, board, ply)};
    mtb_position position = game.start;
    int count = (int)((*seed = scramble(*seed)) % (uint64_t)(board_cells(board) - ply + 3));
    while (game.count < count && ply + game.count < board_cells(board))
        game.moves[game.count++] = play_at_random(seed, &position);
    return game;
}
