/* Put a number into an empty cell. The child's shape depends only on the cell, and on the number's
 * rank among those that are placed. Its subset depends only on the number. So for one shape:
 *
 * 1. For each rank, and each empty cell, find the child's row.
 * 2. Keep the best of those rows for each rank, value by value.
 * 3. A position's margin is the best, over its unused numbers, of the row of that number's rank, at
 *    the child's subset. One list of those places serves every shape.
 *
 * The second player wants the least margin. Flipping every bit turns the order round, so "best" is
 * always the greatest. */
#include "query/verify/rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "query/probe/pass.h"
#include "query/verify/derive.h"

#define INLINE_AT_WIDTH static inline __attribute__((always_inline))

enum {
    LEAST_CACHE =
        2 << 20 /* bytes. With less, the blocks of one shape's children push each other out. */
};

/* The threads only read this. */
struct derivation {
    const struct table *table, *next;
    const uint8_t *held;
    int empties;
    int32_t flip;     /* all ones if the second player moves */
    size_t row_bytes; /* of a child's row, rounded up to whole pieces of ROW_PADDING */
    uint32_t *places; /* for each subset and each of its unused numbers, in the rows of the ranks */
};

static void list_places(const struct derivation *derivation)
{
    const struct ply_index *index = &derivation->table->index;
    size_t stride = derivation->row_bytes / (size_t)derivation->table->header.width;
    uint32_t *place = derivation->places;
    for (uint32_t which = 0; which < index->subsets; which++) {
        uint32_t subset = subset_at(index, which);
        for (int bit = 0, rank = 0; bit < board_cells(index->board); bit++) {
            if (subset >> bit & 1)
                rank++;
            else
                *place++ = (uint32_t)(rank * stride) +
                           subset_index(&derivation->next->index, subset | 1U << bit);
        }
    }
}

typedef int16_t narrow_piece __attribute__((vector_size(ROW_PADDING)));
typedef int32_t wide_piece __attribute__((vector_size(ROW_PADDING)));

INLINE_AT_WIDTH void keep_best(uint8_t *best, const uint8_t *row, size_t bytes, int32_t flip,
                               bool is_first, int width)
{
    for (size_t at = 0; at < bytes; at += ROW_PADDING) {
        wide_piece values, old;
        memcpy(&values, row + at, sizeof values);
        memcpy(&old, best + at, sizeof old);
        values ^= flip;
        wide_piece is_better = (wide_piece)(values > old);
        if (width == 2)
            is_better = (wide_piece)((narrow_piece)values > (narrow_piece)old);
        if (!is_first)
            values = (values & is_better) | (old & ~is_better);
        memcpy(best + at, &values, sizeof values);
    }
}

/* What one thread works with. */
struct workspace {
    uint8_t *best;            /* a row for each rank, and one for a child's row */
    struct block_cache cache; /* of the next ply, unless that is held */
    mtb_error *error;
};

static mtb_status copy_row(struct workspace *space, const struct table *table, uint64_t shape,
                           uint8_t *row)
{
    for (size_t i = 0; i < table->index.subsets; i++) {
        int32_t value;
        TRY(cache_read(&space->cache, table, shape * table->index.subsets + i, &value,
                       space->error));
        value_set(row, table->header.width, i, value);
    }
    return MTB_OK;
}

/* Steps 1 and 2. */
INLINE_AT_WIDTH mtb_status find_best_rows(const struct derivation *derivation,
                                          struct workspace *space, uint64_t shape, int width)
{
    const struct ply_index *index = &derivation->table->index, *next = &derivation->next->index;
    size_t bytes = derivation->row_bytes;
    uint8_t spots[MTB_MAX_CELLS], *best = space->best, *spare = best + (index->ply + 1) * bytes;
    uint64_t children[MTB_MAX_CELLS], taken = 0;
    shape_at(index, shape, spots);
    for (int i = 0; i < index->ply; i++)
        taken |= UINT64_C(1) << spots[i];
    bool is_first = true;
    for (int cell = 0; cell < board_cells(index->board); cell++) {
        int spot = spot_at(cell / index->board.cols, cell % index->board.cols);
        if (taken >> spot & 1)
            continue;
        shape_insertions(next, spots, (unsigned)spot, children);
        for (int rank = 0; rank <= index->ply; rank++) {
            if (!derivation->held)
                TRY(copy_row(space, derivation->next, children[rank], spare));
            const uint8_t *row = derivation->held
                                     ? derivation->held + children[rank] * next->subsets * width
                                     : spare;
            if (is_first)
                keep_best(best + rank * bytes, row, bytes, derivation->flip, true, width);
            else
                keep_best(best + rank * bytes, row, bytes, derivation->flip, false, width);
        }
        is_first = false;
    }
    return MTB_OK;
}

/* A run's ends may cut through rows. */
INLINE_AT_WIDTH mtb_status check_rows(const struct derivation *derivation, struct workspace *space,
                                      struct run_of_values run, int width)
{
    uint64_t subsets = derivation->table->index.subsets, end = run.first + run.count;
    const uint8_t *best = space->best;
    for (uint64_t index = run.first, shape = index / subsets; index < end; shape++) {
        TRY(find_best_rows(derivation, space, shape, width));
        const uint32_t *place =
            derivation->places + (index - shape * subsets) * derivation->empties;
        for (uint64_t row_end = smaller(end, (shape + 1) * subsets); index < row_end; index++) {
            int32_t most = INT32_MIN, stored = value_at(run.values, width, index - run.first);
            for (int unused = 0; unused < derivation->empties; unused++, place++)
                most = value_at(best, width, *place) > most ? value_at(best, width, *place) : most;
            if (stored != (most ^ derivation->flip))
                return refuse_wrong_value(derivation->table, index, stored, BY_NEXT_PLY,
                                          most ^ derivation->flip, space->error);
        }
    }
    return MTB_OK;
}

static mtb_status derive_run(void *context, mtb_prober *worker, struct run_of_values run)
{
    const struct derivation *derivation = context;
    const struct header *header = &derivation->table->header;
    struct workspace space = {calloc((size_t)header->id.ply + 2, derivation->row_bytes),
                              {larger(worker->cache.limit, LEAST_CACHE)},
                              &worker->error};
    if (!space.best)
        return FAIL_MEMORY(&worker->error);
    mtb_status status = header->width == 2 ? check_rows(derivation, &space, run, 2)
                                           : check_rows(derivation, &space, run, 4);
    free(space.best);
    cache_clear(&space.cache);
    return status;
}

mtb_status derive_rows(struct progress *progress, const struct table *table,
                       const struct table *next, const void *held)
{
    int ply = table->index.ply, empties = board_cells(table->index.board) - ply;
    struct derivation derivation = {
        table,
        next,
        held,
        empties,
        .flip = first_player_moves(ply) ? 0 : -1,
        .row_bytes =
            divide_up(next->index.subsets * table->header.width, ROW_PADDING) * ROW_PADDING,
        .places = malloc(table->index.subsets * empties * sizeof(uint32_t))};
    if (!derivation.places)
        return FAIL_MEMORY(&progress->prober->error);
    list_places(&derivation);
    mtb_status status =
        pass_run(progress, (struct pass){table, .counts = true, derive_run, &derivation, empties});
    free(derivation.places);
    return status;
}
