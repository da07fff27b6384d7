/* Finds every table, checks each as deeply as asked, and reports on it. */
#include <stdlib.h>

#include "base/error.h"
#include "query/probe/pass.h"
#include "query/store/folders.h"
#include "query/verify/derive.h"
#include "query/verify/rows.h"

struct verifier {
    mtb_prober *prober;
    struct progress progress; /* whose steps are the values of all the tables */
    mtb_check check;
    uint64_t sample;
    mtb_report_fn *report;
    void *context;
    const char *file;     /* the one that is checked, or NULL if they all are */
    struct table *beside; /* its next ply, once that is found in its folder */
    bool found_any;
    mtb_status first_fault;
    mtb_error first_message;
};

static mtb_status check_bytes(struct verifier *verifier, const struct table *table, void *kept)
{
    return pass_run(&verifier->progress,
                    (struct pass){table, kept, .counts = verifier->check == MTB_CHECK_BYTES});
}

static mtb_status find_next(struct verifier *verifier, struct table_id id,
                            const struct table **next)
{
    mtb_prober *prober = verifier->prober;
    id = ply_id(id.board, id.ply + 1);
    mtb_status status = verifier->file
                            ? folder_open_beside(verifier->file, id, prober->tables->maps,
                                                 &verifier->beside, &prober->error)
                            : MTB_MISSING;
    *next = verifier->beside;
    if (status == MTB_MISSING || status == MTB_WRONG_TABLE) /* a folder may mix boards */
        status = tables_require(prober->tables, id, next, &prober->error);
    return status;
}

/* Room for all its values, or NULL if the prober may not have that much. */
static void *room_to_hold(const mtb_prober *prober, const struct table *table)
{
    uint64_t bytes = table->header.count * (uint64_t)table->header.width + ROW_PADDING;
    uint64_t most = prober->budget.memory_is_set ? prober->budget.memory : mtb_machine_memory() / 2;
    return bytes <= most ? calloc(1, bytes) : NULL;
}

/* Leaves in the report why the next ply could not be used, if that is so. A fault there leaves this
 * ply unproved, and is reported in its own turn. Sets `has_read_all` if it checks the bytes too. */
static mtb_status derive_ply(struct verifier *verifier, const struct table *table,
                             mtb_report *report, bool *has_read_all)
{
    struct table_id id = table->header.id;
    const struct table *next = NULL;
    bool is_last = id.ply == board_cells(id.board),
         is_whole = verifier->sample >= table->header.count;
    report->next = is_last ? MTB_OK : find_next(verifier, id, &next);
    if (is_last || (report->next == MTB_MISSING && verifier->check == MTB_CHECK_SEARCH))
        return derive_sample(&verifier->progress, table, NULL, verifier->sample);
    void *held = report->next == MTB_OK && is_whole ? room_to_hold(verifier->prober, next) : NULL;
    if (report->next == MTB_OK)
        report->next = check_bytes(verifier, next, held);
    mtb_status status =
        report->next == MTB_NO_MEMORY || report->next == MTB_CANCELLED ? report->next : MTB_OK;
    if (report->next == MTB_OK)
        status = is_whole ? derive_rows(&verifier->progress, table, next, held)
                          : derive_sample(&verifier->progress, table, next, verifier->sample);
    *has_read_all = report->next == MTB_OK && is_whole && status == MTB_OK;
    free(held);
    return status;
}

/* How far a table was checked, once it has no fault. */
static mtb_check depth_passed(const struct verifier *verifier, const struct table *table,
                              mtb_status next)
{
    if (next == MTB_MISSING && verifier->check == MTB_CHECK_SEARCH)
        return MTB_CHECK_SEARCH;
    if (next != MTB_OK || verifier->check == MTB_CHECK_BYTES)
        return MTB_CHECK_BYTES;
    return table->header.id.kind == KIND_GRUNDY || verifier->sample >= table->header.count
               ? MTB_CHECK_DEEP
               : MTB_CHECK_SAMPLE;
}

/* The values come first, since that may spare a pass. But damage is reported ahead of them. */
static mtb_status examine(struct verifier *verifier, const struct table *table, mtb_report *report)
{
    mtb_prober *prober = verifier->prober;
    mtb_status status = MTB_OK;
    bool has_read_all = false;
    report->count = table->header.count;
    report->bytes = table->header.file_length;
    report->content_hash = table->header.content_hash;
    if (verifier->check == MTB_CHECK_HEADER)
        return MTB_OK;
    if (verifier->check != MTB_CHECK_BYTES) {
        status = table->header.id.kind == KIND_GRUNDY
                     ? derive_stones(table, &prober->error)
                     : derive_ply(verifier, table, report, &has_read_all);
        prober_drop_memory(prober); /* which has blocks of tables that are about to be closed */
    }
    if (!has_read_all && status != MTB_CANCELLED)
        TRY(check_bytes(verifier, table, NULL));
    report->passed =
        status == MTB_OK ? depth_passed(verifier, table, report->next) : MTB_CHECK_BYTES;
    return status;
}

static mtb_status deliver(struct verifier *verifier, const mtb_error *error, mtb_report report)
{
    if (report.status == MTB_CANCELLED)
        return report.status;
    report.message = report.status == MTB_OK ? "" : error->message;
    if (report.status != MTB_OK && verifier->first_fault == MTB_OK) {
        verifier->first_fault = report.status;
        verifier->first_message = *error;
    }
    if (prober_is_cancelled(verifier->prober) || !verifier->report(verifier->context, &report))
        return FAIL(&verifier->prober->error, MTB_CANCELLED, "the check was cancelled");
    return MTB_OK;
}

static mtb_status report_gap(struct verifier *verifier, struct table_id id)
{
    if (verifier->check == MTB_CHECK_HEADER || !mtb_is_gap(verifier->prober, id.board, id.ply))
        return MTB_OK;
    struct table_name name = table_name(id);
    mtb_error error;
    mtb_status status = tables_refuse_missing(id, &error);
    return deliver(
        verifier, &error,
        (mtb_report){.path = name.text, .status = status, .board = id.board, .ply = id.ply});
}

/* `table` is NULL if opening it failed with `status`. */
static mtb_status report_on(struct verifier *verifier, struct table_id id, const char *path,
                            const struct table *table, mtb_status status)
{
    verifier->found_any = true;
    mtb_report report = {.path = path, .board = id.board, .ply = id.ply};
    uint64_t done = verifier->progress.so_far.done;
    report.status = table ? examine(verifier, table, &report) : status;
    verifier->progress.so_far.done = done + report.count;
    return deliver(verifier, &verifier->prober->error, report);
}

/* Whether a table could be read from the folder. A fault of the folder, or of the board's folder in
 * it, is reported once, with the first table that it would hold. */
static mtb_status check_folder(struct verifier *verifier, const struct table_folder *folder,
                               struct table_id id, bool *usable)
{
    mtb_error *error = &verifier->prober->error;
    mtb_status status = folder_check(folder, id.board, error);
    *usable = status == MTB_OK;
    bool is_news = id.ply == 0 && (id.kind == KIND_GRUNDY ||
                                   folder_check(folder, (mtb_board){0, 0}, NULL) == MTB_OK);
    bool is_dead_link = status == MTB_NOT_A_TABLE; /* which a mere listing passes over */
    if (status == MTB_OK || status == MTB_MISSING || !is_news ||
        (is_dead_link && verifier->check == MTB_CHECK_HEADER))
        return MTB_OK;
    verifier->found_any = true;
    return deliver(verifier, error,
                   (mtb_report){.path = folder->name, .status = status, .board = id.board});
}

static mtb_status verify_table(struct verifier *verifier, struct table_id id)
{
    mtb_tables *tables = verifier->prober->tables;
    const struct table *in_memory = atomic_load(&tables_lazy(tables, id)->table);
    bool on_disk = false;
    if (in_memory && in_memory->storage.kind == STORED_BY_CALLER)
        TRY(report_on(verifier, id, in_memory->path, in_memory, MTB_OK));
    for (size_t i = 0; i < tables->folder_count; i++) {
        char path[PATH_BYTES];
        struct table *table = NULL;
        bool usable;
        TRY(check_folder(verifier, &tables->folders[i], id, &usable));
        if (!usable)
            continue;
        mtb_status status = folder_open_table(&tables->folders[i], id, tables->maps, path, &table,
                                              &verifier->prober->error);
        if (status == MTB_MISSING)
            continue;
        on_disk = true;
        status = report_on(verifier, id, path, table, status);
        table_close(table);
        TRY(status);
    }
    return on_disk ? MTB_OK : report_gap(verifier, id);
}

static mtb_status verifier_init(struct verifier *verifier, mtb_prober *prober, mtb_check check,
                                uint64_t sample, mtb_report_fn *report, void *context)
{
    *verifier = (struct verifier){prober, progress_start(prober, 0),
                                  check,  check == MTB_CHECK_DEEP ? UINT64_MAX : sample,
                                  report, context};
    if ((unsigned)check > MTB_CHECK_SEARCH ||
        ((check == MTB_CHECK_SAMPLE || check == MTB_CHECK_SEARCH) && sample == 0))
        return FAIL(&prober->error, MTB_BAD_INPUT, "an unknown check, or a sample of no values");
    return MTB_OK;
}

mtb_status mtb_verify_file(mtb_prober *prober, const char *path, mtb_check check, uint64_t sample,
                           mtb_report_fn *report, void *context)
{
    struct verifier verifier;
    TRY(verifier_init(&verifier, prober, check, sample, report, context));
    verifier.file = path;
    struct table *table = NULL;
    mtb_report found = {
        .path = path,
        .status = table_open(path, path, NULL, prober->tables->maps, &table, &prober->error)};
    if (table) {
        found.board = table->header.id.board;
        found.ply = table->header.id.ply;
        verifier.progress.so_far.total = table->header.count;
        found.status = examine(&verifier, table, &found);
    }
    table_close(table);
    table_close(verifier.beside);
    TRY(deliver(&verifier, &prober->error, found));
    return found.status;
}

static mtb_status verify_tables(struct verifier *verifier)
{
    struct table_id id = stones_id();
    do
        TRY(verify_table(verifier, id));
    while (table_id_next(&id));
    return MTB_OK;
}

static bool ignore_report(void *context, const mtb_report *report)
{
    (void)context, (void)report;
    return true;
}

mtb_status mtb_verify(mtb_prober *prober, mtb_check check, uint64_t sample, mtb_report_fn *report,
                      void *context)
{
    struct verifier verifier;
    TRY(verifier_init(&verifier, prober, check, sample, report, context));
    if (check != MTB_CHECK_HEADER) {
        struct verifier counter = {prober, .check = MTB_CHECK_HEADER, .report = ignore_report};
        TRY(verify_tables(&counter));
        verifier.progress.so_far.total = counter.progress.so_far.done;
    }
    TRY(verify_tables(&verifier));
    if (!verifier.found_any)
        return FAIL(&prober->error, MTB_MISSING, "no tables found");
    prober->error = verifier.first_message;
    return verifier.first_fault;
}
