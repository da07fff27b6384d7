/* Finds every table, checks each as deeply as asked, and reports on it. */
#include "base/error.h"
#include "query/store/folders.h"
#include "query/verify/derive.h"

struct verifier {
    mtb_prober *prober;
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

/* A fault in the next ply leaves this one unproved, and is reported in its own turn. */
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
    TRY(status);
    table_read_ahead(*next, true);
    status = table_check(*next, &prober->error);
    table_read_ahead(*next, false);
    return status;
}

static mtb_status derive(struct verifier *verifier, const struct table *table, mtb_report *report)
{
    mtb_prober *prober = verifier->prober;
    struct table_id id = table->header.id;
    if (id.kind == KIND_GRUNDY) {
        TRY(derive_stones(table, &prober->error));
        report->passed = MTB_CHECK_DEEP;
        return MTB_OK;
    }
    const struct table *next = NULL;
    report->next = id.ply < board_cells(id.board) ? find_next(verifier, id, &next) : MTB_OK;
    bool by_search = report->next == MTB_MISSING && verifier->check == MTB_CHECK_SEARCH;
    if (report->next != MTB_OK && !by_search)
        return report->next == MTB_NO_MEMORY ? report->next : MTB_OK;
    uint64_t sample = verifier->check == MTB_CHECK_DEEP ? table->header.count : verifier->sample;
    TRY(derive_ply(prober, table, next, sample));
    report->passed = by_search                       ? MTB_CHECK_SEARCH
                     : sample >= table->header.count ? MTB_CHECK_DEEP
                                                     : MTB_CHECK_SAMPLE;
    return MTB_OK;
}

static mtb_status examine(struct verifier *verifier, const struct table *table, mtb_report *report)
{
    report->count = table->header.count;
    report->bytes = table->header.file_length;
    report->content_hash = table->header.content_hash;
    if (verifier->check == MTB_CHECK_HEADER)
        return MTB_OK;
    table_read_ahead(table, true);
    TRY(table_check(table, &verifier->prober->error));
    report->passed = MTB_CHECK_BYTES;
    return verifier->check == MTB_CHECK_BYTES ? MTB_OK : derive(verifier, table, report);
}

static mtb_status deliver(struct verifier *verifier, const mtb_error *error, mtb_report report)
{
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
    report.status = table ? examine(verifier, table, &report) : status;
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
    *verifier = (struct verifier){
        .prober = prober, .check = check, .sample = sample, .report = report, .context = context};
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
        found.status = examine(&verifier, table, &found);
    }
    table_close(table);
    cache_clear(&prober->cache); /* of the blocks of a table that is about to go */
    table_close(verifier.beside);
    TRY(deliver(&verifier, &prober->error, found));
    return found.status;
}

mtb_status mtb_verify(mtb_prober *prober, mtb_check check, uint64_t sample, mtb_report_fn *report,
                      void *context)
{
    struct verifier verifier;
    TRY(verifier_init(&verifier, prober, check, sample, report, context));
    struct table_id id = stones_id();
    do
        TRY(verify_table(&verifier, id));
    while (table_id_next(&id));
    if (!verifier.found_any)
        return FAIL(&prober->error, MTB_MISSING, "no tables found");
    prober->error = verifier.first_message;
    return verifier.first_fault;
}
