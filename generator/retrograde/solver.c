#include "generator/retrograde/solver.h"

#include "base/error.h"
#include "generator/parallel/openmp.h"

enum {
    TASK_VALUES = 16384, /* what a thread takes at a time on a direct ply */
    TASK_SHAPES = 1024,
};

_Static_assert((int)MAX_VECTOR_BYTES <= (int)BUFFER_PADDING,
               "the kernels read that far past a row");

mtb_status solver_init(struct solver *solver, struct run *run, const struct partition *partition,
                       const struct share *children)
{
    struct table_id id = partition->header.id;
    *solver = (struct solver){.run = run, .partition = partition, .children = children};
    TRY(kernel_ply_init(&solver->ply, run->options.kernel, id.board, id.ply, &run->error));
    if (ply_is_direct(id.board, id.ply))
        return MTB_OK;
    TRY(batch_init(&solver->batch, &solver->ply, &children->partition, run->options.threads,
                   &run->error));
    solver->scratch = pages_new((size_t)run->options.threads * kernel_scratch_bytes(&solver->ply));
    return solver->scratch.bytes ? MTB_OK : FAIL_MEMORY(&run->error);
}

void solver_free(struct solver *solver)
{
    kernel_ply_free(&solver->ply);
    batch_free(&solver->batch);
    pages_free(&solver->scratch);
}

static void fill_directly(const struct solver *solver, struct span span, uint8_t *rows)
{
    uint64_t task = smaller(divide_up(TASK_VALUES, solver->partition->row), TASK_SHAPES);
#pragma omp parallel for schedule(dynamic)
    for (uint64_t at = 0; at < span.shapes; at += task)
        solver->ply.functions->direct(&solver->ply, span.first_shape + at,
                                      smaller(task, span.shapes - at),
                                      rows + at * row_bytes(solver->partition));
}

static mtb_status back_up(struct solver *solver, struct span span, uint8_t *rows)
{
    struct batch *batch = &solver->batch;
    const uint8_t *share = solver->children->memory.bytes;
    /* A rank with a short span goes on serving the others. */
    uint64_t longest = comm_max(span.shapes);
    for (uint64_t at = 0; at < longest; at += batch->capacity) {
        size_t count = at < span.shapes ? smaller(batch->capacity, span.shapes - at) : 0;
        batch_locate(batch, solver->run->comm.rank, share, span.first_shape + at, count);
        TRY(batch_fetch(batch, solver->run, share));
#pragma omp parallel for schedule(guided)
        for (size_t i = 0; i < count; i++) {
            size_t scratch = (size_t)omp_get_thread_num() * kernel_scratch_bytes(&solver->ply);
            solver->ply.functions->back_up(&solver->ply, batch->children + i * solver->ply.children,
                                           solver->scratch.bytes + scratch,
                                           rows + (at + i) * row_bytes(solver->partition));
        }
    }
    return MTB_OK;
}

mtb_status solver_fill(struct solver *solver, struct span span, uint8_t *values)
{
    uint64_t lead = span.first_value - span.first_shape * solver->partition->row;
    uint8_t *rows = values - lead * (uint64_t)solver->ply.width;
    if (solver->ply.children > 0)
        return back_up(solver, span, rows);
    fill_directly(solver, span, rows);
    return MTB_OK;
}
