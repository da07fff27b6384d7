#include "generator/output/existing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    TASK_BLOCKS = 16
};

mtb_status existing_open(const struct run *run, struct table_id id, struct table **table,
                         mtb_error *error)
{
    struct path path = folder_table(&run->folder, id);
    return table_open(path.text, path.text, &id, false, table, error);
}

uint64_t existing_count(const struct run *run, struct table_id id)
{
    struct table *table = NULL;
    bool opens = existing_open(run, id, &table, NULL) == MTB_OK;
    uint64_t count = opens ? table->header.count : 0;
    table_close(table);
    return comm_max(count);
}

/* `values` may be NULL. */
static mtb_status read_blocks(const struct table *table, uint64_t first, uint64_t count,
                              uint8_t *values, uint64_t *hash, mtb_error *error)
{
    size_t block_bytes = (size_t)table->header.block_length * (size_t)table->header.width;
    mtb_status status = MTB_OK;
    uint64_t sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
    for (uint64_t at = 0; at < count; at += TASK_BLOCKS) {
        mtb_error fault;
        mtb_status found =
            table_check_blocks(table, first + at, smaller(TASK_BLOCKS, count - at),
                               values ? values + at * block_bytes : NULL, &sum, &fault);
#pragma omp critical
        if (found != MTB_OK) {
            status = found;
            *error = fault;
        }
    }
    *hash += sum;
    return status;
}

static mtb_status check_together(struct run *run, const struct table *table)
{
    struct partition partition = partition_of(table->header, run->comm.size, run->options.threads);
    uint64_t hash = 0;
    mtb_status status = MTB_OK;
    for (uint64_t round = 0; round < partition.rounds && status == MTB_OK; round++) {
        struct span span = partition_span(&partition, round, run->comm.rank);
        status = read_blocks(table, span.first_block, span.blocks, NULL, &hash, &run->error);
    }
    TRY(run_agree(run, status));
    return table_check_hash(table, comm_sum(hash), &run->error);
}

static bool is_damage(mtb_status status)
{
    return status == MTB_NOT_A_TABLE || status == MTB_CORRUPT || status == MTB_WRONG_TABLE;
}

mtb_status existing_check(struct run *run, struct table_id id, bool *sound)
{
    struct table *table = NULL;
    mtb_status status = run_agree(run, existing_open(run, id, &table, &run->error));
    if (status == MTB_OK)
        status = check_together(run, table);
    table_close(table);
    *sound = status == MTB_OK;
    if (status == MTB_UNSUPPORTED) {
        mtb_error cause = run->error;
        return FAIL(&run->error, status, "%s; upgrade mtb, or give --force to replace it",
                    cause.message);
    }
    if (is_damage(status))
        meter_note(&run->meter, "%s; solving it again", run->error.message);
    return status == MTB_MISSING || is_damage(status) ? MTB_OK : status;
}

static mtb_status compare_values(struct run *run, const struct table *table, const void *stored,
                                 const int32_t *margins)
{
    for (uint64_t i = 0; i < table->header.count; i++)
        if (value_at(stored, table->header.width, i) != margins[i])
            return FAIL(&run->error, MTB_CORRUPT,
                        "%s: value %" PRIu64 " is %" PRId32 ", but the second proof gives %" PRId32
                        "; the table is left as it was",
                        table->path, i, value_at(stored, table->header.width, i), margins[i]);
    meter_note(&run->meter, "%s: the second proof agrees with every value", table->path);
    return MTB_OK;
}

mtb_status existing_compare(struct run *run, struct table_id id, const int32_t *margins)
{
    struct table *table = NULL;
    void *stored = NULL;
    uint64_t hash = 0;
    mtb_status status = existing_open(run, id, &table, &run->error);
    if (status == MTB_OK) {
        stored = malloc(table->header.count * (size_t)table->header.width);
        status = stored ? read_blocks(table, 0, header_blocks(&table->header), stored, &hash,
                                      &run->error)
                        : FAIL_MEMORY(&run->error);
    }
    if (status == MTB_OK) {
        status = compare_values(run, table, stored, margins);
    } else if (status == MTB_MISSING || status == MTB_UNSUPPORTED || is_damage(status)) {
        meter_note(&run->meter, "ply %d: there is no sound table to compare the second proof with",
                   id.ply);
        status = MTB_OK;
    }
    free(stored);
    table_close(table);
    return status;
}

mtb_status existing_load(const struct table *table, const struct partition *partition,
                         struct span span, uint8_t *values, mtb_error *error)
{
    /* The file's blocks need not be as long as the partition's, so they are read apart and
     * copied. */
    uint64_t length = table->header.block_length, width = (uint64_t)table->header.width, hash = 0;
    uint64_t end = (span.first_shape + span.shapes) * partition->row;
    uint64_t first = span.first_value / length, count = divide_up(end, length) - first;
    if (span.values == 0)
        return MTB_OK;
    uint8_t *blocks = malloc(count * length * width);
    if (!blocks)
        return FAIL_MEMORY(error);
    mtb_status status = read_blocks(table, first, count, blocks, &hash, error);
    if (status == MTB_OK)
        memcpy(values, blocks + span.first_value % length * width,
               (end - span.first_value) * width);
    free(blocks);
    return status;
}
