/* `mtb-gen matrix`: from the full board back to the empty one, holding two plies at most. */
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "base/clock.h"
#include "base/error.h"
#include "generator/forward/forward.h"
#include "generator/output/existing.h"
#include "generator/output/writer.h"
#include "generator/plan/plan.h"
#include "generator/retrograde/solver.h"

/* Where a ply's values come from. Only the member for the step's source is set. */
struct producer {
    enum source source;
    struct solver solver;
    struct table *table;
    int32_t *margins;
};

static mtb_status producer_open(struct producer *producer, struct run *run,
                                const struct partition *partition, const struct share *children)
{
    struct table_id id = partition->header.id;
    if (producer->source == LOAD)
        return existing_open(run, id, &producer->table, &run->error);
    if (producer->source == SEARCH) {
        TRY(forward_solve(run, &producer->margins));
        return run->options.shuffle ? existing_compare(run, id, producer->margins) : MTB_OK;
    }
    return solver_init(&producer->solver, run, partition, children);
}

static mtb_status producer_fill(struct producer *producer, struct run *run,
                                const struct partition *partition, struct span span,
                                uint8_t *values)
{
    if (producer->source == SOLVE)
        return solver_fill(&producer->solver, span, values);
    if (producer->source == LOAD)
        return run_agree(run, existing_load(producer->table, partition, span, values, &run->error));
    for (uint64_t i = span.first_value; i < (span.first_shape + span.shapes) * partition->row; i++)
        value_set(values, partition->header.width, i - span.first_value, producer->margins[i]);
    return MTB_OK;
}

static void producer_close(struct producer *producer)
{
    solver_free(&producer->solver);
    table_close(producer->table);
    free(producer->margins);
}

static mtb_status run_rounds(struct run *run, struct step step, struct producer *producer,
                             const struct share *share, struct writer *writer)
{
    const struct partition *partition = &share->partition;
    uint64_t left = partition->header.count;
    uint64_t a_round = partition->ranks * partition->span_blocks * partition->header.block_length;
    for (uint64_t round = 0; round < partition->rounds; round++) {
        struct span span = partition_span(partition, round, run->comm.rank);
        uint8_t *values = share->memory.bytes + (step.keep ? round : 0) * partition->buffer_bytes +
                          row_bytes(partition);
        double started = clock_seconds();
        TRY(producer_fill(producer, run, partition, span, values));
        run->figures.solving += clock_seconds() - started;
        if (writer)
            TRY(writer_add(writer, span, values));
        meter_add(&run->meter, partition->header.id.ply, smaller(a_round, left));
        left -= smaller(a_round, left);
    }
    return MTB_OK;
}

static mtb_status run_step(struct run *run, struct step step, const struct share *children,
                           struct share *share)
{
    const struct partition *partition = &share->partition;
    struct producer producer = {.source = step.source};
    struct writer *writer = NULL;
    share->memory = pages_new(partition->buffer_bytes * (step.keep ? partition->rounds : 1));
    TRY(run_agree(run, share->memory.bytes ? MTB_OK : FAIL_MEMORY(&run->error)));
    double started = clock_seconds();
    mtb_status status = run_agree(run, producer_open(&producer, run, partition, children));
    run->figures.solving += clock_seconds() - started;
    if (status == MTB_OK && step.write)
        status = writer_open(run, partition, &writer);
    if (status == MTB_OK)
        status = run_rounds(run, step, &producer, share, writer);
    producer_close(&producer);
    return writer_close(writer, status);
}

static void note_step(struct run *run, struct step step, const struct header *header,
                      uint64_t bytes, double seconds)
{
    struct number_text size = as_size((double)bytes);
    const char *outcome = step.write ? size.text : step.source == LOAD ? "read" : "not kept";
    meter_note(&run->meter, "%dx%d ply %2d: %17s position%s %9s %8.2f s", header->id.board.rows,
               header->id.board.cols, header->id.ply, with_commas(header->count).text,
               header->count == 1 ? " " : "s", outcome, seconds);
}

static mtb_status run_plan(struct run *run, const struct plan *plan)
{
    struct share children = {0};
    mtb_status status = MTB_OK;
    meter_begin(&run->meter, plan->needs.positions);
    for (int ply = board_cells(run->options.board); ply >= 0 && status == MTB_OK; ply--) {
        struct step step = plan->steps[ply];
        if (step.source == SKIP)
            continue;
        struct share share = {.partition = plan_partition(&run->options, ply)};
        uint64_t written = run->figures.bytes_written;
        double started = clock_seconds();
        status = run_step(run, step, &children, &share);
        pages_free(&children.memory);
        children = share;
        if (!step.keep)
            pages_free(&children.memory);
        if (status == MTB_OK)
            note_step(run, step, &share.partition.header, run->figures.bytes_written - written,
                      clock_seconds() - started);
    }
    pages_free(&children.memory);
    return status;
}

/* Checks each table that is asked for, and each beyond --max-ply that would be read. A damaged one
 * changes which those are, but only further on. */
static mtb_status check_existing(struct run *run, bool *sound)
{
    const struct options *options = &run->options;
    for (int ply = 0; ply <= board_cells(options->board) && !options->force; ply++) {
        if (ply > options->max_ply && !plan_make(options, sound).steps[ply].keep)
            break;
        TRY(existing_check(run, ply_id(options->board, ply), &sound[ply]));
        if (sound[ply] && ply <= options->max_ply)
            meter_note(&run->meter, "%dx%d ply %2d: already done, and checked", options->board.rows,
                       options->board.cols, ply);
    }
    return MTB_OK;
}

mtb_status generate_matrix(struct run *run)
{
    const struct options *options = &run->options;
    bool sound[MTB_MAX_CELLS + 1] = {false};
    if (options->dry_run) {
        struct plan plan = plan_make(options, sound);
        uint64_t traffic;
        TRY(run_agree(run, plan_traffic(options, &plan, &traffic, &run->error)));
        needs_print(run, plan.needs, traffic);
        return MTB_OK;
    }
    /* Headers alone are enough to refuse a hopeless run at once, before anything is made. */
    for (int ply = 0; ply <= board_cells(options->board) && !options->force; ply++)
        sound[ply] = existing_count(run, ply_id(options->board, ply)) > 0;
    TRY(needs_check(run, plan_make(options, sound).needs));
    TRY(folder_open(&run->folder, &run->comm, options->quiet, &run->error));
    TRY(check_existing(run, sound));
    struct plan plan = plan_make(options, sound);
    TRY(needs_check(run, plan.needs));
    return run_plan(run, &plan);
}
