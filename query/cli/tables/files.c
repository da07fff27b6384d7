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
                 report.path, audit->listing.session->args.expect);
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
                  audit->listing.session->args.expect);
        (void)take_report(audit,
                          &(mtb_report){name, error.message, MTB_MISSING, .board = table->board,
                                        .ply = table->ply, .content_hash = table->content_hash});
    }
}

static enum exit_code audit_tables(struct audit *audit)
{
    struct listing *listing = &audit->listing;
    struct session *session = listing->session;
    const struct args *args = &session->args;
    mtb_prober *prober = session->prober;
    mtb_status status = MTB_OK;
    meter_start(&session->meter, NULL);
    for (int i = 0; i < args->operand_count && status != MTB_CANCELLED; i++)
        status = mtb_verify_file(prober, args->operands[i], listing->check, (uint64_t)args->sample,
                                 take_report, audit);
    if (audit->whole_folders && status != MTB_CANCELLED)
        status = mtb_verify(prober, listing->check, (uint64_t)args->sample, take_report, audit);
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
    struct args *args = &session->args;
    int files = 0;
    for (int i = 0; i < args->operand_count; i++) {
        if (path_kind(args->operands[i]) == PATH_FOLDER) {
            TRY(mtb_tables_add_folder(session->tables, args->operands[i], &session->error));
            args->given[OPT_TABLES] = true;
        } else {
            args->operands[files++] = args->operands[i];
        }
    }
    audit->whole_folders = files == 0 || files < args->operand_count;
    args->operand_count = files;
    return add_table_folders(session->tables, args, false, &session->error);
}

enum exit_code command_verify(struct session *session)
{
    struct audit audit = {.listing = {.session = session, .check = MTB_CHECK_BYTES}};
    if (has_option(session, OPT_SAMPLE)) {
        audit.listing.check = has_option(session, OPT_SEARCH) ? MTB_CHECK_SEARCH : MTB_CHECK_SAMPLE;
    } else if (has_option(session, OPT_SEARCH)) {
        error_set(&session->error, "--search goes with --sample N");
        return session_fail_usage(session);
    } else if (has_option(session, OPT_DEEP)) {
        audit.listing.check = MTB_CHECK_DEEP;
    }
    mtb_status status = choose_folders(&audit, session);
    if (status == MTB_OK && session->args.expect)
        status = manifest_read(&audit.manifest, session->args.expect, &session->error);
    enum exit_code code = status == MTB_OK ? audit_tables(&audit) : session_fail(session, status);
    free(audit.manifest.tables);
    return code;
}
