/* The retrograde kernel: the margins of whole shapes, one row of values (every subset) each.
 *
 * Plies with at most DIRECT_EMPTIES empty cells are computed directly from the rules. They are
 * most of a board (93% of 3x4), and their rows are too short to repay indexing child shapes.
 * Every earlier ply is backed up from the rows of its child shapes. */
#pragma once

#include <stddef.h>

#include "format/index.h"

enum {
    DIRECT_EMPTIES = 4,
    MAX_CHILDREN = 72,     /* of a shape: steps times empty cells peaks at 9 * 8 */
    MAX_VECTOR_BYTES = 64, /* kernels read up to this far past a row, so buffers are padded */
};

/* What all shapes of one ply share. */
struct kernel_ply {
    struct ply_index index, child_index;
    const struct kernel_functions *functions;
    int width;       /* bytes a value */
    int empties;     /* empty cells */
    size_t children; /* child rows of one shape; 0 on a direct ply */

    /* Direct plies. Row t of `placed` holds each subset's t-th smallest number, and its last row is
     * all ones. For each vector of subsets, `unused` holds a vector for each mask: the product of
     * the unused numbers with those picks (0 for the smallest), negated if the second player
     * moves. */
    size_t stride; /* values a row */
    void *placed, *unused;

    /* Backed-up plies. For each subset and each unused number, step * step_stride plus the index of
     * the subset with that number added. */
    size_t step_stride;
    uint32_t *successors;
};

struct kernel;

/* Free it even if this fails. */
mtb_status kernel_ply_init(struct kernel_ply *ply, const struct kernel *kernel, mtb_board board,
                           int number, mtb_error *error);
void kernel_ply_free(struct kernel_ply *ply);

static inline bool ply_is_direct(mtb_board board, int ply)
{
    return board_cells(board) - ply <= DIRECT_EMPTIES;
}

/* Writes the indexes of the child shapes of `count` shapes: for each shape, step by step, and
 * within a step one for each empty cell. */
void kernel_list_children(const struct kernel_ply *ply, uint64_t first, size_t count,
                          uint64_t *children);

/* The size of the scratch space that one call of `back_up` needs. */
size_t kernel_scratch_bytes(const struct kernel_ply *ply);

/* Both functions write exactly their own rows, so threads can fill neighbouring ones. */
struct kernel_functions {
    void (*direct)(const struct kernel_ply *ply, uint64_t first, size_t count, void *rows);
    /* `children` points to the rows of one shape's children, in kernel_list_children's order. */
    void (*back_up)(const struct kernel_ply *ply, const void *const *children, void *scratch,
                    void *row);
    size_t lanes;
};

struct kernel {
    const char *name;
    const struct kernel_functions *narrow, *wide; /* for 16-bit and for 32-bit values */
};

/* The kernel with this name, or the default for NULL. NULL if this processor cannot run it. */
const struct kernel *kernel_find(const char *name);
