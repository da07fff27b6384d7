/* Prepares a ply for the kernels, and picks the kernel for this processor. */
#include "generator/retrograde/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "format/width.h"
#include "generator/retrograde/shapes.h"

static size_t round_to_vectors(size_t values)
{
    return (values + MAX_VECTOR_BYTES - 1) / MAX_VECTOR_BYTES * MAX_VECTOR_BYTES;
}

static uint32_t unused_numbers(const struct kernel_ply *ply, uint32_t subset)
{
    return ((1U << board_cells(ply->index.board)) - 1) & ~subset;
}

static bool prepare_direct(struct kernel_ply *ply)
{
    size_t steps = (size_t)ply->index.ply, masks = (size_t)1 << ply->empties;
    size_t lanes = ply->functions->lanes,
           stride = ply->stride = round_to_vectors(ply->index.subsets);
    size_t bytes = (steps + 1 + masks) * stride * (size_t)ply->width;
    ply->placed = aligned_alloc(MAX_VECTOR_BYTES, bytes);
    if (!ply->placed)
        return false;
    memset(ply->placed, 0, bytes);
    ply->unused = (char *)ply->placed + (steps + 1) * stride * (size_t)ply->width;
    for (uint32_t s = 0; s < ply->index.subsets; s++) {
        uint32_t subset = subset_at(&ply->index, s), unused = unused_numbers(ply, subset);
        for (size_t t = 0; t < steps; t++, subset &= subset - 1)
            value_set(ply->placed, ply->width, t * stride + s, __builtin_ctz(subset) + 1);
        value_set(ply->placed, ply->width, steps * stride + s, 1);
        for (size_t mask = 0; mask < masks; mask++) {
            int32_t product = first_player_moves(ply->index.ply) ? 1 : -1;
            for (uint32_t left = unused, bit = 1; left; left &= left - 1, bit <<= 1)
                product *= mask & bit ? __builtin_ctz(left) + 1 : 1;
            value_set(ply->unused, ply->width, (s / lanes * masks + mask) * lanes + s % lanes,
                      product);
        }
    }
    return true;
}

static bool prepare_back_up(struct kernel_ply *ply)
{
    index_init(&ply->child_index, ply->index.board, ply->index.ply + 1);
    ply->children = (size_t)ply->child_index.ply * (size_t)ply->empties;
    ply->step_stride = round_to_vectors(ply->child_index.subsets);
    uint32_t *successor = malloc(ply->index.subsets * (size_t)ply->empties * sizeof *successor);
    ply->successors = successor;
    if (!successor)
        return false;
    for (uint32_t s = 0; s < ply->index.subsets; s++) {
        uint32_t subset = subset_at(&ply->index, s);
        for (uint32_t left = unused_numbers(ply, subset); left; left &= left - 1) {
            uint32_t bit = left & -left, step = (uint32_t)__builtin_popcount(subset & (bit - 1));
            *successor++ =
                step * (uint32_t)ply->step_stride + subset_index(&ply->child_index, subset | bit);
        }
    }
    return true;
}

mtb_status kernel_ply_init(struct kernel_ply *ply, const struct kernel *kernel, mtb_board board,
                           int number, mtb_error *error)
{
    memset(ply, 0, sizeof *ply);
    index_init(&ply->index, board, number);
    ply->width = board_value_width(board);
    ply->functions = ply->width == 2 ? kernel->narrow : kernel->wide;
    ply->empties = board_cells(board) - number;
    bool ready = ply_is_direct(board, number) ? prepare_direct(ply) : prepare_back_up(ply);
    return ready ? MTB_OK : FAIL_MEMORY(error);
}

void kernel_ply_free(struct kernel_ply *ply)
{
    free(ply->placed);
    free(ply->successors);
}

size_t kernel_scratch_bytes(const struct kernel_ply *ply)
{
    return (size_t)(ply->index.ply + 1) * ply->step_stride * (size_t)ply->width;
}

void kernel_list_children(const struct kernel_ply *ply, uint64_t first, size_t count,
                          uint64_t *children)
{
    struct shape_cursor cursor;
    shape_cursor_seek(&cursor, &ply->index, first);
    for (size_t shape = 0; shape < count; shape++, shape_cursor_next(&cursor)) {
        uint8_t spots[MTB_MAX_CELLS + 1];
        memcpy(spots + 1, cursor.spots, sizeof cursor.spots);
        for (int step = 0; step <= cursor.ply; step++) {
            for (uint64_t empty = shape_cursor_empty_spots(&cursor); empty; empty &= empty - 1) {
                spots[step] = (uint8_t)__builtin_ctzll(empty);
                *children++ = shape_index(&ply->child_index, spots);
            }
            spots[step] = spots[step + 1];
        }
    }
}

/* The Makefile compiles lanes.c once for each of these. */
extern const struct kernel_functions kernel_portable_16, kernel_portable_32, kernel_avx2_16,
    kernel_avx2_32;

static bool is_wanted(const struct kernel *kernel, const char *name)
{
    return !name || strcmp(name, kernel->name) == 0;
}

const struct kernel *kernel_find(const char *name)
{
#ifdef __x86_64__
    static const struct kernel avx2 = {"avx2", &kernel_avx2_16, &kernel_avx2_32};
    if (is_wanted(&avx2, name) && __builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    static const struct kernel portable = {"portable", &kernel_portable_16, &kernel_portable_32};
    return is_wanted(&portable, name) ? &portable : NULL;
}
