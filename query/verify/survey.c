/* Finds every table, checks each as deeply as asked, and reports on it. */
#include "format/base/error.h"
#include "query/store/folders.h"
#include "query/verify/derive.h"

struct survey {
    mtb_prober *prober;
    mtb_check check;
    uint64_t sample;
    mtb_report_fn *report;
    void *context;
    int next_ply; /* of the board in hand: the first that has not been reported on */
    bool found_any;
    mtb_status first_fault;
    mtb_error first_message;
};

static mtb_status prove(struct survey *survey, const struct table *table, mtb_check *passed)
{
    mtb_prober *prober = survey->prober;
    struct table_id id = table->header.id;
    if (id.kind == KIND_GRUNDY) {
        TRY(prove_stones(table, &prober->error));
        *passed = MTB_CHECK_DEEP;
        return MTB_OK;
    }
    /* A fault in the next ply leaves this one unproved, and is reported in its own turn. */
    const struct table *next = NULL;
    if (id.ply < board_cells(id.board)) {
        mtb_status status =
            tables_find(prober->tables, ply_id(id.board, id.ply + 1), &next, &prober->error);
        if (next) {
            table_read_ahead(next, true);
            status = table_check(next, &prober->error);
            table_read_ahead(next, false);
        }
        if (status != MTB_OK || !next)
            return status == MTB_NO_MEMORY ? status : MTB_OK;
    }
    uint64_t sample = survey->check == MTB_CHECK_DEEP ? table->header.count : survey->sample;
    TRY(prove_ply(prober, table, next, sample));
    *passed = sample >= table->header.count ? MTB_CHECK_DEEP : MTB_CHECK_SAMPLE;
    return MTB_OK;
}

static mtb_status examine(struct survey *survey, const struct table *table, mtb_report *report)
{
    report->count = table->header.count;
    report->bytes = table->header.file_length;
    report->content_hash = table->header.content_hash;
    if (survey->check == MTB_CHECK_HEADER)
        return MTB_OK;
    table_read_ahead(table, true);
    TRY(table_check(table, &survey->prober->error));
    report->passed = MTB_CHECK_BYTES;
    return survey->check == MTB_CHECK_BYTES ? MTB_OK : prove(survey, table, &report->passed);
}

static mtb_status deliver(struct survey *survey, const mtb_error *error, mtb_report report)
{
    report.message = report.status == MTB_OK ? "" : error->message;
    if (report.status != MTB_OK && survey->first_fault == MTB_OK) {
        survey->first_fault = report.status;
        survey->first_message = *error;
    }
    if (!survey->report(survey->context, &report))
        return FAIL(&survey->prober->error, MTB_CANCELLED, "the check was cancelled");
    return MTB_OK;
}

/* Thin tables stop early on purpose, so only a ply below one that exists is a gap. */
static mtb_status report_gaps(struct survey *survey, struct table_id id)
{
    for (; survey->next_ply < id.ply && survey->check != MTB_CHECK_HEADER; survey->next_ply++) {
        struct table_id gap = ply_id(id.board, survey->next_ply);
        struct table_name name = table_name(gap);
        mtb_error error;
        mtb_status status = tables_refuse_missing(gap, &error);
        TRY(deliver(
            survey, &error,
            (mtb_report){.path = name.text, .status = status, .board = id.board, .ply = gap.ply}));
    }
    survey->next_ply = id.ply + 1;
    return MTB_OK;
}

/* `table` is NULL if opening it failed with `status`. */
static mtb_status report_on(struct survey *survey, struct table_id id, const char *path,
                            const struct table *table, mtb_status status)
{
    survey->found_any = true;
    TRY(report_gaps(survey, id));
    mtb_report report = {.path = path, .board = id.board, .ply = id.ply};
    report.status = table ? examine(survey, table, &report) : status;
    return deliver(survey, &survey->prober->error, report);
}

static mtb_status survey_table(struct survey *survey, struct table_id id)
{
    mtb_tables *tables = survey->prober->tables;
    const struct table *in_memory = atomic_load(&tables_shelf(tables, id)->table);
    if (id.ply == 0)
        survey->next_ply = 0;
    if (in_memory && !in_memory->mapped)
        TRY(report_on(survey, id, in_memory->path, in_memory, MTB_OK));
    for (size_t i = 0; i < tables->folder_count; i++) {
        char path[PATH_BYTES];
        struct table *table = NULL;
        mtb_status status =
            folder_map(tables->folders[i], id, path, &table, &survey->prober->error);
        if (status == MTB_MISSING)
            continue;
        status = report_on(survey, id, path, table, status);
        table_close(table);
        TRY(status);
    }
    return MTB_OK;
}

mtb_status mtb_verify(mtb_prober *prober, mtb_check check, uint64_t sample, mtb_report_fn *report,
                      void *context)
{
    if ((unsigned)check > MTB_CHECK_DEEP || (check == MTB_CHECK_SAMPLE && sample == 0))
        return FAIL(&prober->error, MTB_BAD_INPUT, "an unknown check, or a sample of no values");
    struct survey survey = {
        .prober = prober, .check = check, .sample = sample, .report = report, .context = context};
    struct table_id id = stones_id();
    do
        TRY(survey_table(&survey, id));
    while (table_id_next(&id));
    if (!survey.found_any)
        return FAIL(&prober->error, MTB_MISSING, "no tables found");
    prober->error = survey.first_message;
    return survey.first_fault;
}
