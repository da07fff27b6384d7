/* The portable kernel and this processor's own, even on boards too large to generate here. */
#include <stdlib.h>

#include "base/arithmetic.h"
#include "format/width.h"
#include "generator/retrograde/kernel.h"
#include "tests/support/brute.h"
#include "tests/unit/suites.h"

static void check_row(const struct kernel_ply *ply, uint64_t shape, const void *row, uint64_t *seed)
{
    for (int i = 0; i < 3; i++) {
        uint64_t subset = i ? random_below(seed, ply->index.subsets) : ply->index.subsets - 1;
        mtb_position position;
        position_at(&ply->index, shape * ply->index.subsets + subset, &position);
        struct brute_result end =
            brute_matrix(position.board.rows, position.board.cols, position.cells);
        EXPECT(value_at(row, ply->width, subset) == end.first - end.second);
    }
}

static void check_direct(const struct kernel_ply *ply, uint64_t *seed)
{
    size_t count = smaller(ply->index.shapes, 20),
           row_bytes = ply->index.subsets * (size_t)ply->width;
    uint64_t first = random_below(seed, ply->index.shapes - count + 1);
    uint8_t *rows = malloc(count * row_bytes); /* exact, so that the sanitizer sees a spill */
    EXPECT(rows);
    ply->functions->direct(ply, first, count, rows);
    for (size_t i = 0; i < count; i++)
        check_row(ply, first + i, rows + i * row_bytes, seed);
    free(rows);
}

static void check_back_up(const struct kernel_ply *ply, const struct kernel_ply *next,
                          uint64_t *seed)
{
    size_t child_bytes = next->index.subsets * (size_t)ply->width;
    uint64_t shape = random_below(seed, ply->index.shapes), shapes[MAX_CHILDREN];
    const void *children[MAX_CHILDREN];
    uint8_t *rows = calloc(ply->children * child_bytes + MAX_VECTOR_BYTES, 1);
    void *scratch = malloc(kernel_scratch_bytes(ply)),
         *row = malloc(ply->index.subsets * (size_t)ply->width);
    EXPECT(rows && scratch && row);
    kernel_list_children(ply, shape, 1, shapes);
    for (size_t i = 0; i < ply->children; i++) {
        children[i] = rows + i * child_bytes;
        next->functions->direct(next, shapes[i], 1, rows + i * child_bytes);
    }
    ply->functions->back_up(ply, children, scratch, row);
    check_row(ply, shape, row, seed);
    free(rows);
    free(scratch);
    free(row);
}

START_TEST(the_kernel_matches_brute_force_on_the_last_plies)
{
    const struct kernel *kernel = kernel_find(_i ? NULL : "portable");
    static struct kernel_ply plies[DIRECT_EMPTIES + 2];
    uint64_t seed = 16;
    for (mtb_board board = {1, 0}; next_board(&board);) {
        int empties = 0;
        for (; empties < COUNT(plies) && empties <= board_cells(board); empties++) {
            ASSERT_OK(kernel_ply_init(&plies[empties], kernel, board, board_cells(board) - empties,
                                      NULL));
            if (empties <= DIRECT_EMPTIES)
                check_direct(&plies[empties], &seed);
            else
                check_back_up(&plies[empties], &plies[empties - 1], &seed);
        }
        while (empties > 0)
            kernel_ply_free(&plies[--empties]);
    }
}

START_TEST(the_default_is_the_widest_that_runs)
{
    ck_assert_str_eq(kernel_find(NULL)->name, kernel_find("avx2") ? "avx2" : "portable");
}

void add_kernel_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_kernel_matches_brute_force_on_the_last_plies, 0, 2);
    tcase_add_test(tests, the_default_is_the_widest_that_runs);
}
