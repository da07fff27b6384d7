#include "generator/plan/plan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "base/error.h"
#include "base/random.h"
#include "generator/forward/forward.h"
#include "generator/forward/journal.h"
#include "generator/output/writer.h"
#include "generator/retrograde/batch.h"
#include "query/store/reading.h"

/* A short block is decoded sooner, and a long one is smaller. */
static struct header header_to_write(const struct options *options, int ply)
{
    struct header header = header_for_ply(options->board, ply, options->level);
    if (board_cells(options->board) >= LARGE_CELLS &&
        reading_pays(options->board, ply, NEED_MARGIN))
        header.block_length = SHORT_BLOCK_LENGTH;
    return header;
}

struct partition plan_partition(const struct options *options, int ply)
{
    return partition_of(header_to_write(options, ply), options->ranks, options->threads);
}

static bool backs_up(const struct options *options, const struct plan *plan, int ply)
{
    return plan->steps[ply].source == SOLVE && !ply_is_direct(options->board, ply);
}

static uint64_t step_memory(const struct options *options, const struct plan *plan, int ply)
{
    struct step step = plan->steps[ply];
    struct partition partition = plan_partition(options, ply);
    uint64_t memory = partition.buffer_bytes * (step.keep ? partition.rounds : 1);
    if (step.write)
        memory += writer_memory(&partition, options->threads);
    if (step.source == LOAD)
        memory += partition.buffer_bytes; /* the blocks read */
    if (step.source == SEARCH)
        memory += forward_memory(options);
    if (backs_up(options, plan, ply)) {
        struct partition child = plan_partition(options, ply + 1);
        memory += child.buffer_bytes * child.rounds + batch_memory(&child, options->threads);
    }
    return memory;
}

struct plan plan_make(const struct options *options, const bool *sound)
{
    struct plan plan = {.needs.memory = process_bytes(options)};
    for (int ply = 0; ply <= board_cells(options->board); ply++) {
        struct step *step = &plan.steps[ply];
        step->keep = ply > 0 && backs_up(options, &plan, ply - 1);
        step->write = ply <= options->max_ply && !sound[ply];
        /* A second proof is searched for even if the table is sound, and is compared with it. */
        bool searches =
            options->search && ply == options->max_ply && (options->shuffle || !sound[ply]);
        if (!step->keep && !step->write && !searches)
            continue;
        step->source = searches ? SEARCH : sound[ply] ? LOAD : SOLVE;
        struct header header = header_to_write(options, ply);
        plan.needs.positions += header.count;
        plan.needs.disk += step->write ? writer_disk(&header) : 0;
        if (step->source == SEARCH)
            plan.needs.journal = forward_disk(options);
        plan.needs.memory =
            larger(plan.needs.memory, process_bytes(options) + step_memory(options, &plan, ply));
    }
    plan.needs.disk += plan.needs.journal;
    return plan;
}

static uint64_t sample_traffic(struct batch *batch, const struct partition *partition)
{
    enum {
        SAMPLES = 64
    };
    uint64_t shapes = batch->ply->index.shapes,
             span_values = partition->span_blocks * partition->header.block_length;
    double rows_a_shape = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        /* The very batch that would hold a shape from this stretch of the ply. */
        uint64_t shape = (i * shapes + scramble(i) % shapes) / SAMPLES;
        uint64_t number = shape * partition->row / span_values;
        int rank = (int)(number % partition->ranks);
        struct span span = partition_span(partition, number / partition->ranks, rank);
        uint64_t at = (shape - span.first_shape) / batch->capacity * batch->capacity;
        size_t count = smaller(batch->capacity, span.shapes - at);
        rows_a_shape +=
            (double)batch_locate(batch, rank, NULL, span.first_shape + at, count) / (double)count;
    }
    return (uint64_t)(rows_a_shape / (double)SAMPLES *
                      (double)(shapes * row_bytes(batch->child_partition)));
}

mtb_status plan_traffic(const struct options *options, const struct plan *plan, uint64_t *bytes,
                        mtb_error *error)
{
    mtb_status status = MTB_OK;
    *bytes = 0;
    for (int ply = 0; ply <= board_cells(options->board) && status == MTB_OK; ply++) {
        if (options->ranks == 1 || !backs_up(options, plan, ply))
            continue;
        struct partition partition = plan_partition(options, ply),
                         child = plan_partition(options, ply + 1);
        struct kernel_ply kernel_ply;
        struct batch batch = {0};
        status = kernel_ply_init(&kernel_ply, options->kernel, options->board, ply, error);
        if (status == MTB_OK)
            status = batch_init(&batch, &kernel_ply, &child, options->threads, error);
        if (status == MTB_OK)
            *bytes += sample_traffic(&batch, &partition);
        batch_free(&batch);
        kernel_ply_free(&kernel_ply);
    }
    return status;
}

static mtb_status check_here(struct run *run, struct needs needs)
{
    const struct options *options = &run->options;
    uint64_t free_disk = folder_free_bytes(&run->folder);
    bool memory_fits = needs.memory <= options->memory;
    if (needs.positions == 0 || (memory_fits && needs.disk <= free_disk))
        return MTB_OK;
    return FAIL(&run->error, memory_fits ? MTB_NO_SPACE : MTB_NO_MEMORY,
                "this run needs %s of memory%s and about %s of disk, but only %s of %s%s",
                as_size((double)needs.memory).text, options->ranks > 1 ? " a rank" : "",
                as_size((double)needs.disk).text,
                as_size((double)(memory_fits ? free_disk : options->memory)).text,
                memory_fits ? "disk is free" : "memory is allowed",
                options->game == GAME_STONES ? ""
                : options->search            ? "; a smaller --max-ply needs less"
                                  : "; --search --max-ply K solves the first plies alone, though "
                                    "on the largest boards K = 5 takes hours, and K = 6 days");
}

mtb_status needs_check(struct run *run, struct needs needs)
{
    needs.disk -= smaller(needs.journal, journal_bytes(run));
    needs.disk -= smaller(needs.disk, folder_bytes(&run->folder, LEFTOVERS));
    return run_agree(run, check_here(run, needs));
}

void needs_print(struct run *run, struct needs needs, uint64_t traffic)
{
    int ranks = run->options.ranks;
    bool fits = check_here(run, needs) == MTB_OK;
    if (!comm_is_root(&run->comm))
        return;
    if (run->options.json) {
        printf("{\"positions\":%" PRIu64 ",\"memory_bytes\":%" PRIu64 ",\"disk_bytes\":%" PRIu64
               ",\"ranks\":%d,\"exchanged_bytes\":%" PRIu64 ",\"fits\":%s}\n",
               needs.positions, needs.memory, needs.disk, ranks, traffic, fits ? "true" : "false");
        return;
    }
    printf("positions  %s\n", with_commas(needs.positions).text);
    printf("memory     %s%s\n", as_size((double)needs.memory).text,
           ranks > 1 ? " a rank, besides what MPI itself takes" : "");
    printf("disk       about %s\n", as_size((double)needs.disk).text);
    if (ranks > 1)
        printf("exchanged  %s among %d ranks\n", as_size((double)traffic).text, ranks);
    if (!fits)
        printf("It would be refused here: %s.\n", run->error.message);
}
