/* Puzzles, against brute force and against counts from a plain minimax. */
#include <stdlib.h>

#include "tests/support/brute.h"
#include "tests/unit/suites.h"

struct finds {
    size_t count;
    mtb_puzzle list[30000];
};

static bool keep_puzzle(void *context, const mtb_puzzle *puzzle)
{
    struct finds *finds = context;
    EXPECT(finds->count < COUNT(finds->list));
    finds->list[finds->count++] = *puzzle;
    return true;
}

static struct finds *hunt_with(mtb_prober *prober, mtb_hunt hunt)
{
    struct finds *finds = calloc(1, sizeof *finds);
    ck_assert_ptr_nonnull(finds);
    ASSERT_OK(mtb_puzzles(prober, &hunt, keep_puzzle, finds));
    return finds;
}

START_TEST(every_puzzle_of_3x3_is_found_once)
{
    static const size_t PUZZLES[] = {0, 1, 3, 208, 1250, 9206, 27271, 0, 0, 0},
                        HARD[] = {0, 0, 3, 42, 189, 236, 0, 0, 0, 0};
    static bool seen[181440];
    mtb_prober *prober = tables_in("tables");
    struct finds *all = hunt_with(prober, (mtb_hunt){{3, 3}, _i, UINT64_MAX, .seed = 5});
    size_t hard = 0;
    for (size_t i = 0; i < all->count; i++) {
        mtb_position canonical;
        uint64_t index;
        EXPECT(mtb_canonical(&all->list[i].position, &canonical, &index, NULL) == MTB_OK);
        EXPECT(mtb_ply(&canonical) == _i && !seen[index]);
        seen[index] = true;
        hard += all->list[i].hard;
    }
    memset(seen, 0, sizeof seen);
    ck_assert(all->count == PUZZLES[_i] && hard == HARD[_i]);
    free(all);
    all = hunt_with(prober, (mtb_hunt){{3, 3}, _i, UINT64_MAX, .hard = true});
    ck_assert_uint_eq(all->count, HARD[_i]);
    free(all);
}

static struct brute_result brute(const mtb_position *position)
{
    return brute_matrix(position->board.rows, position->board.cols, position->cells);
}

/* The sum of the margins of all the ways to fill the board. */
static int64_t sum_of_fills(mtb_position position)
{
    int cells = board_cells(position.board);
    uint8_t *empty = memchr(position.cells, 0, (size_t)cells);
    if (!empty)
        return brute(&position).first - brute(&position).second;
    int64_t sum = 0;
    for (int number = 1; number <= cells; number++) {
        if (memchr(position.cells, number, (size_t)cells))
            continue;
        *empty = (uint8_t)number;
        sum += sum_of_fills(position);
        *empty = 0;
    }
    return sum;
}

static bool is_move(mtb_move a, mtb_move b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static void expect_puzzle(const mtb_puzzle *puzzle)
{
    mtb_board board = puzzle->position.board;
    int sign = mtb_ply(&puzzle->position) % 2 ? -1 : 1, wins = 0;
    int64_t trap_sum = INT64_MIN, win_sum = 0;
    mtb_move trap = {0};
    struct brute_result trapped = {0};
    for (int i = 0; i < board_cells(board) * board_cells(board); i++) {
        int cell = i / board_cells(board);
        mtb_move move = {(uint8_t)(cell / board.cols + 1), (uint8_t)(cell % board.cols + 1),
                         (uint8_t)(i % board_cells(board) + 1)};
        mtb_position next = puzzle->position;
        if (mtb_play(&next, move, NULL) != MTB_OK)
            continue;
        struct brute_result end = brute(&next);
        int64_t sum = sum_of_fills(next) * sign;
        if ((end.first - end.second - puzzle->handicap) * sign > 0) {
            EXPECT(wins < puzzle->solution_count && is_move(puzzle->solutions[wins++], move));
            EXPECT(is_move(mtb_first_twin(&puzzle->position, move), puzzle->solutions[0]));
            EXPECT(puzzle->margin == end.first - end.second);
            win_sum = sum;
        } else if (sum > trap_sum) {
            trap_sum = sum, trap = move, trapped = end;
        }
    }
    EXPECT(wins > 0 && wins == puzzle->solution_count && is_move(puzzle->trap, trap));
    EXPECT(puzzle->hard == (trap_sum > win_sum) &&
           puzzle->trap_margin == trapped.first - trapped.second);
    EXPECT(is_move(puzzle->trap_reply, (mtb_move){(uint8_t)trapped.row, (uint8_t)trapped.col,
                                                  (uint8_t)trapped.number}));
}

static const mtb_hunt HUNTS[] = {
    {{3, 3}, 3, 8, 1},
    {{3, 3}, 4, 40, 2, .handicap = -25},
    {{3, 3}, 5, 40, 3, .hard = true},
    {{2, 3}, 1, 2, 4, .handicap = 20},
    {{4, 2}, 3, 30, 5, .handicap = MTB_EVEN},
    {{4, 4}, 11, 24, 6},
    {{4, 4}, 11, 8, 7, .hard = true},
    {{2, 8}, 11, 16, 8, .handicap = MTB_EVEN},
    {{5, 3}, 10, 16, 9, .handicap = MTB_EVEN},
};

START_TEST(puzzles_are_those_of_brute_force_from_tables_or_search_on_any_threads)
{
    mtb_hunt hunt = HUNTS[_i];
    mtb_prober *prober = tables_in("tables"), *search = search_alone();
    mtb_prober_set_search(prober, true);
    mtb_prober_set_threads(search, 3);
    hunt.count = (uint64_t)sample_size((int)hunt.count);
    struct finds *finds = hunt_with(prober, hunt);
    ck_assert_uint_eq(finds->count, hunt.count);
    hunt.handicap = finds->list->handicap;
    struct finds *again = hunt_with(search, hunt);
    for (size_t i = 0; i < finds->count; i++) {
        expect_puzzle(&finds->list[i]);
        expect_puzzle(&again->list[i]);
        EXPECT(memcmp(&finds->list[i].position, &again->list[i].position, sizeof(mtb_position)) ==
               0);
    }
    free(finds);
    free(again);
}

START_TEST(a_board_is_decided_only_if_every_full_board_has_one_winner)
{
    mtb_prober *prober = generated_tables();
    static const mtb_board BOARDS[] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {2, 5}, {5, 2}, {3, 3}};
    for (int i = 0; i < COUNT(BOARDS); i++) {
        mtb_ply_stats full;
        ASSERT_OK(mtb_stats(prober, BOARDS[i], board_cells(BOARDS[i]), 0, &full));
        ck_assert(!mtb_is_decided(BOARDS[i], full.min) && !mtb_is_decided(BOARDS[i], full.max));
        ck_assert(mtb_is_decided(BOARDS[i], INT32_MAX) && mtb_is_decided(BOARDS[i], -INT32_MAX));
    }
    for (mtb_board board = {1, 0}; next_board(&board);)
        EXPECT(mtb_is_decided(board, 0) == (board.rows != board.cols || board.rows == 1));
}

void add_puzzle_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_puzzle_of_3x3_is_found_once, 0, 10);
    tcase_add_loop_test(tests,
                        puzzles_are_those_of_brute_force_from_tables_or_search_on_any_threads, 0,
                        COUNT(HUNTS));
    tcase_add_test(tests, a_board_is_decided_only_if_every_full_board_has_one_winner);
}
