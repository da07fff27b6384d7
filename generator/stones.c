/* `mtb-gen stones`: the Grundy value of one stone at each distance from the last pile. */
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "base/error.h"
#include "generator/output/existing.h"
#include "generator/output/writer.h"
#include "generator/plan/plan.h"
#include "query/rules/grundy.h"

enum {
    DEFAULT_PILES = 4096
};

static mtb_status write_table(struct run *run, const struct partition *partition)
{
    size_t width = (size_t)partition->header.width, piles = partition->header.count;
    uint8_t *values = malloc(piles * width);
    struct writer *writer = NULL;
    bool computed =
        values && compute_grundy(values, partition->header.width, piles, NULL, NULL) == MTB_OK;
    mtb_status status = run_agree(run, computed ? MTB_OK : FAIL_MEMORY(&run->error));
    if (status == MTB_OK)
        status = writer_open(run, partition, &writer);
    for (uint64_t round = 0; round < partition->rounds && status == MTB_OK; round++) {
        struct span span = partition_span(partition, round, run->comm.rank);
        status = writer_add(writer, span, values + span.first_value * width);
    }
    free(values);
    return writer_close(writer, status);
}

/* Unless --piles says otherwise, a table that is written again keeps its length. */
static uint32_t piles_wanted(const struct run *run)
{
    if (run->options.piles)
        return (uint32_t)run->options.piles;
    uint64_t before = run->options.folder ? existing_count(run, stones_id()) : 0;
    return (uint32_t)(run->options.force && before ? before : larger(before, DEFAULT_PILES));
}

mtb_status generate_stones(struct run *run)
{
    const struct options *options = &run->options;
    if (!options->dry_run)
        TRY(folder_open(&run->folder, &run->comm, options->quiet, &run->error));
    struct header header = header_for_stones(piles_wanted(run), options->level);
    struct partition partition = partition_of(header, options->ranks, options->threads);
    struct needs needs = {header.count,
                          process_bytes(options) + 12 * header.count +
                              writer_memory(&partition, options->threads),
                          writer_disk(&header), 0};
    if (options->dry_run) {
        needs_print(run, needs, 0);
        return MTB_OK;
    }
    bool sound = false;
    if (!options->force)
        TRY(existing_check(run, stones_id(), &sound));
    uint64_t piles = sound ? existing_count(run, stones_id()) : 0;
    if (piles >= header.count) {
        meter_note(&run->meter, "stones: %s pile%s, already done, and checked",
                   with_commas(piles).text, piles == 1 ? "" : "s");
        return MTB_OK;
    }
    TRY(needs_check(run, needs));
    TRY(write_table(run, &partition));
    meter_note(&run->meter, "stones: %s pile%s, %s", with_commas(header.count).text,
               header.count == 1 ? "" : "s", as_size((double)run->figures.bytes_written).text);
    return MTB_OK;
}
