/* `mtb-gen stones`: the Grundy value of one stone at each distance from the last pile. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/cli/numbers.h"
#include "base/cli/report.h"
#include "base/error.h"
#include "generator/output/existing.h"
#include "generator/output/writer.h"
#include "generator/plan/plan.h"
#include "query/rules/grundy.h"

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

mtb_status generate_stones(struct run *run)
{
    const struct options *options = &run->options;
    struct header header = header_for_stones((uint32_t)options->piles, options->level);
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
    TRY(folder_open(&run->folder, &run->comm, options->quiet, &run->error));
    if (!options->force)
        TRY(existing_check(run, stones_id(), &sound));
    uint64_t piles = sound ? existing_count(run, stones_id()) : 0;
    if (piles >= header.count) {
        meter_note(&run->meter, "stones: %s pile%s, already done, and checked",
                   with_commas(piles).text, piles == 1 ? "" : "s");
        return MTB_OK;
    }
    TRY(needs_check(run, needs));
    uint64_t old_piles = existing_count(run, stones_id());
    TRY(write_table(run, &partition));
    if (options->force && old_piles > header.count && comm_is_root(&run->comm))
        complain(run->comm.program,
                 "warning: the stone table had %s piles, and now has %s; --piles %" PRIu64
                 " makes it as long again",
                 with_commas(old_piles).text, with_commas(header.count).text, old_piles);
    meter_note(&run->meter, "stones: %s pile%s, %s", with_commas(header.count).text,
               header.count == 1 ? "" : "s", as_size((double)run->figures.bytes_written).text);
    return MTB_OK;
}
