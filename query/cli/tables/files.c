/* The commands on table files: info and verify. */
#include <stdlib.h>

#include "query/cli/advice.h"
#include "query/cli/folders.h"
#include "query/cli/tables/listing.h"
#include "query/cli/tables/manifest.h"

struct audit {
    struct listing listing;
    struct manifest manifest;
    bool whole_folders; /* are checked, after any files among the operands */
};

static bool is_about(const mtb_report *report, const struct expected *table)
{
    return table->board.rows == report->board.rows && table->board.cols == report->board.cols &&
           table->ply == report->ply;
}

/* Marks what a report accounts for, rightly or wrongly. False if its table is expected to hold
 * other values. Several stone tables can be expected, of different lengths. */
static bool meet(struct manifest *manifest, const mtb_report *report)
{
    bool listed = false, matches = false;
    for (size_t i = 0; i < manifest->count; i++) {
        const struct expected *table = &manifest->tables[i];
        listed |= is_about(report, table);
        matches |= is_about(report, table) && table->content_hash == report->content_hash;
    }
    for (size_t i = 0; i < manifest->count; i++) {
        struct expected *table = &manifest->tables[i];
        table->met |=
            is_about(report, table) && (!matches || table->content_hash == report->content_hash);
    }
    return matches || !listed;
}

static bool take_report(void *context, const mtb_report *given)
{
    struct audit *audit = context;
    mtb_report report = *given;
    mtb_error error;
    if (!meet(&audit->manifest, &report) && report.status == MTB_OK) {
        report.status =
            FAIL(&error, MTB_WRONG_TABLE, "%s: its values are not those that %s expects",
                 report.path, option_text(audit->listing.session, OPT_EXPECT));
        report.message = error.message;
    }
    return listing_add(&audit->listing, &report);
}

static void report_absent(struct audit *audit)
{
    for (size_t i = 0; i < audit->manifest.count; i++) {
        const struct expected *table = &audit->manifest.tables[i];
        char name[32] = "stones.mtb";
        mtb_error error;
        if (table->met)
            continue;
        if (table->board.rows)
            (void)snprintf(name, sizeof name, "%dx%d/ply-%02d.mtb", table->board.rows,
                           table->board.cols, table->ply);
        error_set(&error, "the table %s is missing, and %s expects it", name,
                  option_text(audit->listing.session, OPT_EXPECT));
        (void)take_report(audit,
                          &(mtb_report){name, error.message, MTB_MISSING, .board = table->board,
                                        .ply = table->ply, .content_hash = table->content_hash});
    }
}

static enum exit_code audit_tables(struct audit *audit)
{
    struct listing *listing = &audit->listing;
    struct session *session = listing->session;
    const struct arguments *args = &session->args;
    mtb_prober *prober = session->prober;
    mtb_status status = MTB_OK;
    meter_start(&session->meter, "values");
    for (int i = 0; i < args->operand_count && status != MTB_CANCELLED; i++)
        status = mtb_verify_file(prober, args->operands[i], listing->check, listing->sample,
                                 take_report, audit);
    if (audit->whole_folders && status != MTB_CANCELLED)
        status = mtb_verify(prober, listing->check, listing->sample, take_report, audit);
    if (status == MTB_CANCELLED)
        return EXIT_IO;
    if (audit->whole_folders && listing->check != MTB_CHECK_HEADER)
        mtb_tables_inspect(session->tables, MTB_EVERY_FILE, put_warning, "mtb");
    report_absent(audit);
    if (listing->files + listing->damaged + listing->unchecked == 0) {
        if (session_check(session, status) == MTB_MISSING)
            advise(&session->error,
                   "`mtb-gen matrix 3x3 -o DIR` makes some, as DIR/3x3/ply-00.mtb and so on");
        return session_fail(session, status);
    }
    if (!has_option(session, OPT_JSON))
        listing_sum_up(listing, audit->whole_folders);
    return listing->worst;
}

enum exit_code command_info(struct session *session)
{
    return audit_tables(&(struct audit){.listing = {.session = session, .check = MTB_CHECK_HEADER},
                                        .whole_folders = true});
}

/* A folder among the operands is taken off them, and counts as one of --tables. */
static mtb_status choose_folders(struct audit *audit, struct session *session)
{
    struct arguments *args = &session->args;
    int files = 0;
    for (int i = 0; i < args->operand_count; i++) {
        if (path_kind(args->operands[i]) == PATH_FOLDER)
            TRY(mtb_tables_add_folder(session->tables, args->operands[i], &session->error));
        else
            args->operands[files++] = args->operands[i];
    }
    bool names_folders = files < args->operand_count;
    audit->whole_folders = files == 0 || names_folders;
    args->operand_count = files;
    return add_table_folders(session, names_folders, false);
}

enum exit_code command_verify(struct session *session)
{
    mtb_check check = has_option(session, OPT_SEARCH)   ? MTB_CHECK_SEARCH
                      : has_option(session, OPT_SAMPLE) ? MTB_CHECK_SAMPLE
                      : has_option(session, OPT_DEEP)   ? MTB_CHECK_DEEP
                                                        : MTB_CHECK_BYTES;
    bool is_deep = has_option(session, OPT_DEEP);
    if (check == MTB_CHECK_SEARCH && !is_deep && !has_option(session, OPT_SAMPLE))
        return session_misuse(session, "--search goes with --deep or --sample");
    if (check != MTB_CHECK_SEARCH && has_option(session, OPT_TIME_LIMIT))
        return session_misuse(session, "verify takes --time-limit only with --search");
    if (check == MTB_CHECK_BYTES &&
        (has_option(session, OPT_CACHE) || has_option(session, OPT_MEMORY)))
        return session_misuse(session,
                              "verify takes --memory and --cache only with --deep or --sample");
    struct audit audit = {
        .listing = {.session = session,
                    .check = check,
                    .sample =
                        is_deep ? UINT64_MAX : (uint64_t)option(session, OPT_SAMPLE)->number}};
    mtb_status status = choose_folders(&audit, session);
    if (status == MTB_OK && option_text(session, OPT_EXPECT))
        status = manifest_read(&audit.manifest, option_text(session, OPT_EXPECT), &session->error);
    enum exit_code code = status == MTB_OK ? audit_tables(&audit) : session_fail(session, status);
    free(audit.manifest.tables);
    return code;
}
