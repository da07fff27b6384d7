/* The best pairing, against a brute force that plays out every pairing move by move. */
#include "base/arithmetic.h"
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

/* Partners are found by cell, and by number. Each is stored plus 1, so that 0 is none yet. */
struct mirror {
    mtb_position position;
    int cells, sign;
    uint8_t partner_cell[MTB_MAX_CELLS], partner_number[MTB_MAX_CELLS + 1];
    mtb_move move;
    int64_t best;
    mtb_pairing found;
};

static bool is_placed(const struct mirror *mirror, int number)
{
    return memchr(mirror->position.cells, number, (size_t)mirror->cells);
}

/* The opponent must fill each pair some time, so it may as well take the first empty cell next. */
static int64_t play_mirrored(struct mirror *mirror)
{
    uint8_t *cells = mirror->position.cells, *empty = memchr(cells, 0, (size_t)mirror->cells);
    if (!empty) {
        struct brute_result end =
            brute_matrix(mirror->position.board.rows, mirror->position.board.cols, cells);
        return (end.first - end.second) * mirror->sign;
    }
    uint8_t *partner = &cells[mirror->partner_cell[empty - cells] - 1];
    int64_t worst = INT64_MAX;
    for (int number = 1; number <= mirror->cells; number++) {
        if (is_placed(mirror, number))
            continue;
        *empty = (uint8_t)number;
        *partner = mirror->partner_number[number] - 1;
        int64_t value = play_mirrored(mirror);
        worst = value < worst ? value : worst;
        *empty = *partner = 0;
    }
    return worst;
}

static void record(struct mirror *mirror, int64_t value)
{
    int cols = mirror->position.board.cols, cell_pairs = 0, number_pairs = 0;
    mtb_pairing *found = &mirror->found;
    mirror->best = value;
    found->margin = (int32_t)(value * mirror->sign);
    found->move = mirror->move;
    for (int i = 0; i < mirror->cells; i++) {
        int cell = mirror->partner_cell[i] - 1, number = mirror->partner_number[i + 1] - 1;
        if (cell > i) {
            found->cells[cell_pairs][0] =
                (mtb_cell){(uint8_t)(i / cols + 1), (uint8_t)(i % cols + 1)};
            found->cells[cell_pairs++][1] =
                (mtb_cell){(uint8_t)(cell / cols + 1), (uint8_t)(cell % cols + 1)};
        }
        if (number > i + 1) {
            found->numbers[number_pairs][0] = (uint8_t)(i + 1);
            found->numbers[number_pairs++][1] = (uint8_t)number;
        }
    }
    found->pairs = (uint8_t)cell_pairs;
}

/* Whether thing `i` still lacks a partner. The cells come first, and then the numbers. */
static uint8_t *single(struct mirror *mirror, int i)
{
    int number = i - mirror->cells + 1;
    uint8_t *partner = number > 0 ? &mirror->partner_number[number] : &mirror->partner_cell[i];
    return *partner || (number > 0 ? is_placed(mirror, number) : mirror->position.cells[i])
               ? NULL
               : partner;
}

static void pair_the_rest(struct mirror *mirror)
{
    int one = 0, cells = mirror->cells;
    while (one < 2 * cells && !single(mirror, one))
        one++;
    if (one == 2 * cells) {
        int64_t value = play_mirrored(mirror);
        if (value > mirror->best)
            record(mirror, value);
        return;
    }
    int base = one < cells ? 0 : cells - 1; /* of the names of that kind */
    for (int other = one + 1; other < (one < cells ? cells : 2 * cells); other++) {
        uint8_t *mine = single(mirror, one), *theirs = single(mirror, other);
        if (!theirs)
            continue;
        *mine = (uint8_t)(other - base + 1), *theirs = (uint8_t)(one - base + 1);
        pair_the_rest(mirror);
        *mine = *theirs = 0;
    }
}

static mtb_pairing brute_pairing(const mtb_position *position)
{
    int cells = board_cells(position->board), cols = position->board.cols;
    struct mirror mirror = {*position, cells, cells % 2 ? 1 : -1, .best = INT64_MIN};
    bool moves_first = (cells - mtb_ply(position)) % 2;
    if (!moves_first)
        pair_the_rest(&mirror);
    for (int i = 0; moves_first && i < cells * cells; i++) {
        mirror.position = *position;
        mirror.move = (mtb_move){(uint8_t)(i / cells / cols + 1), (uint8_t)(i / cells % cols + 1),
                                 (uint8_t)(i % cells + 1)};
        if (mtb_play(&mirror.position, mirror.move, NULL) == MTB_OK)
            pair_the_rest(&mirror);
    }
    return mirror.found;
}

static const mtb_board BOARDS[] = {{3, 3}, {4, 4}, {2, 4}, {5, 3}, {1, 8}, {2, 8}};

START_TEST(the_best_pairing_is_that_of_brute_force)
{
    mtb_board board = BOARDS[_i];
    uint64_t seed = 24;
    for (int empties = 0; empties <= (_i < sample_size(2) ? 8 : 7); empties++) {
        mtb_position position = random_position(&seed, board, board_cells(board) - empties);
        mtb_pairing got, want = brute_pairing(&position);
        ASSERT_OK(mtb_best_pairing(&position, &got, NULL));
        ck_assert_int_eq(got.margin, want.margin);
        ck_assert(got.first_owns == board_cells(board) % 2 && got.pairs == want.pairs);
        ck_assert_mem_eq(&got.move, &want.move, sizeof got.move);
        ck_assert_mem_eq(got.cells, want.cells, sizeof got.cells);
        ck_assert_mem_eq(got.numbers, want.numbers, sizeof got.numbers);
    }
}

START_TEST(a_pairing_never_guarantees_more_than_perfect_play)
{
    mtb_board board = BOARDS[_i];
    mtb_prober *prober = search_alone();
    uint64_t seed = 25;
    for (int i = 0; i < sample_size(40); i++) {
        int empties = (int)smaller(i == 0 ? 9 : i % 9, board_cells(board));
        mtb_position position = random_position(&seed, board, board_cells(board) - empties);
        mtb_pairing pairing;
        EXPECT(mtb_best_pairing(&position, &pairing, NULL) == MTB_OK);
        int32_t given_up =
            (margin_of(prober, &position) - pairing.margin) * (pairing.first_owns ? 1 : -1);
        EXPECT(empties <= 3 ? given_up == 0 : given_up >= 0);
    }
}

void add_pairing_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_best_pairing_is_that_of_brute_force, 0, COUNT(BOARDS));
    tcase_add_loop_test(tests, a_pairing_never_guarantees_more_than_perfect_play, 0, COUNT(BOARDS));
}
