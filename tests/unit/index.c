#include <stdlib.h>

#include "generator/retrograde/shapes.h"
#include "tests/unit/suites.h"

static uint64_t index_in(const struct ply_index *index, const mtb_position *position)
{
    struct placement placement;
    EXPECT(placement_of(position, &placement) && placement.ply == index->ply);
    return index_of(index, &placement);
}

START_TEST(index_and_inverse_round_trip_on_every_board)
{
    uint64_t seed = 1;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int ply = 0; ply <= board_cells(board); ply++) {
            struct ply_index index;
            index_init(&index, board, ply);
            ck_assert_uint_lt(index.positions, UINT64_C(1) << 42);
            for (int i = 0; i < 300; i++) {
                uint64_t at = i == 0   ? 0
                              : i == 1 ? index.positions - 1
                                       : random_below(&seed, index.positions);
                mtb_position position;
                position_at(&index, at, &position);
                EXPECT(index_in(&index, &position) == at);
            }
        }
    }
}

/* Whether each two numbers share a row, and a column, in both: what swaps preserve. */
static bool is_rearrangement(const mtb_position *a, const mtb_position *b)
{
    struct placement x, y;
    EXPECT(placement_of(a, &x) && placement_of(b, &y));
    bool same = x.subset == y.subset;
    for (int m = 1; same && m <= MTB_MAX_CELLS; m++)
        for (int n = 1; n < m && (x.subset >> (m - 1) & 1); n++)
            if (x.subset >> (n - 1) & 1)
                same = same &&
                       (spot_row(x.spot_of[m]) == spot_row(x.spot_of[n])) ==
                           (spot_row(y.spot_of[m]) == spot_row(y.spot_of[n])) &&
                       (spot_col(x.spot_of[m]) == spot_col(x.spot_of[n])) ==
                           (spot_col(y.spot_of[m]) == spot_col(y.spot_of[n]));
    return same;
}

START_TEST(the_canonical_form_is_a_rearrangement_with_the_same_index)
{
    uint64_t seed = 2;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int i = 0; i < 300; i++) {
            mtb_position position = random_position_from(&seed, board, 0), canonical, again;
            uint64_t index, index_again;
            EXPECT(mtb_canonical(&position, &canonical, &index, NULL) == MTB_OK);
            EXPECT(mtb_canonical(&canonical, &again, &index_again, NULL) == MTB_OK);
            EXPECT(index == index_again && index < mtb_position_count(board, mtb_ply(&position)));
            EXPECT(is_rearrangement(&position, &canonical));
            EXPECT(mtb_position_at(board, mtb_ply(&position), index, &again, NULL) == MTB_OK);
            EXPECT(mtb_canonical(&position, &position, NULL, NULL) == MTB_OK);
            EXPECT(memcmp(&position, &again, sizeof again) == 0);
        }
    }
}

START_TEST(the_cursor_visits_shapes_in_order)
{
    uint64_t seed = 3;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        for (int ply = 0; ply <= board_cells(board); ply++) {
            struct ply_index index;
            struct shape_cursor cursor;
            index_init(&index, board, ply);
            uint64_t at = index.shapes > 2000 ? random_below(&seed, index.shapes) : 0;
            shape_cursor_seek(&cursor, &index, at);
            for (int i = 0; i < 2000 && at < index.shapes; i++, shape_cursor_next(&cursor))
                EXPECT(shape_index(&index, cursor.spots) == at++);
        }
    }
}

/* A row is | `position` | ply | shape index | subset index | index | `canonical form` |. */
static void check_vector(char *row)
{
    char *fields[6], *rest, text[MTB_POSITION_TEXT];
    for (int i = 0; i < COUNT(fields); i++)
        ck_assert_ptr_nonnull(fields[i] = strtok_r(i ? NULL : row, "|` ", &rest));
    mtb_position position = position_of(fields[0]), canonical;
    struct ply_index ply;
    uint64_t index;
    ASSERT_OK(mtb_canonical(&position, &canonical, &index, NULL));
    index_init(&ply, position.board, mtb_ply(&position));
    ck_assert_int_eq(ply.ply, strtol(fields[1], NULL, 10));
    ck_assert_uint_eq(index / ply.subsets, strtoull(fields[2], NULL, 10));
    ck_assert_uint_eq(index % ply.subsets, strtoull(fields[3], NULL, 10));
    ck_assert_uint_eq(index, strtoull(fields[4], NULL, 10));
    ck_assert_str_eq(mtb_format_position(&canonical, text), fields[5]);
}

START_TEST(the_test_vectors_in_the_specification_hold)
{
    size_t size;
    char *spec = (char *)read_file("SPEC.md", &size), *rest;
    int vectors = 0;
    char *line = strstr(spec, "### Test vectors");
    ck_assert_ptr_nonnull(strtok_r(line, "\n", &rest));
    while ((line = strtok_r(NULL, "\n", &rest)) && *line != '#') {
        if (strncmp(line, "| `", 3) == 0) {
            check_vector(line);
            vectors++;
        }
    }
    ck_assert_int_ge(vectors, 12);
    free(spec);
}

START_TEST(values_are_wide_only_where_they_must_be)
{
    for (mtb_board board = {1, 0}; next_board(&board);) {
        int shorter = board.rows < board.cols ? board.rows : board.cols,
            longer = board_cells(board) / shorter;
        bool wide = longer == 8 || (shorter == 2 && longer >= 6) || board_cells(board) >= 15;
        ck_assert_int_eq(board_value_width(board), wide ? 4 : 2);
    }
    ck_assert_int_eq(board_max_score((mtb_board){2, 8}), 518958720);
}

void add_index_tests(TCase *tests)
{
    tcase_add_test(tests, index_and_inverse_round_trip_on_every_board);
    tcase_add_test(tests, the_canonical_form_is_a_rearrangement_with_the_same_index);
    tcase_add_test(tests, the_cursor_visits_shapes_in_order);
    tcase_add_test(tests, the_test_vectors_in_the_specification_hold);
    tcase_add_test(tests, values_are_wide_only_where_they_must_be);
}
