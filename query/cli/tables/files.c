/* The commands on table files: info and verify. */
#include <inttypes.h>

#include "query/cli/advice.h"
#include "query/cli/session.h"
#include "query/shell/numbers.h"

struct listing {
    struct session *session;
    mtb_check check;
    uint64_t files, bytes, faults, unproved;
    enum exit_code worst;
};

static bool is_unproved(const struct listing *listing, const mtb_report *report)
{
    return report->status == MTB_OK && report->passed < listing->check;
}

static const char *status_of(const struct listing *listing, const mtb_report *report)
{
    return is_unproved(listing, report) ? "unproved" : mtb_status_name(report->status);
}

static void put_json_report(const struct listing *listing, const mtb_report *report)
{
    static const char *const CHECKED[] = {"header", "bytes", "sample", "values"};
    fputs("{\"path\":", stdout);
    put_json_string(stdout, report->path);
    if (report->board.rows)
        printf(",\"board\":\"%dx%d\",\"ply\":%d", report->board.rows, report->board.cols,
               report->ply);
    else
        fputs(",\"board\":null,\"ply\":null", stdout);
    if (report->count)
        printf(",\"count\":%" PRIu64 ",\"bytes\":%" PRIu64 ",\"content_hash\":\"%016" PRIx64 "\"",
               report->count, report->bytes, report->content_hash);
    else
        fputs(",\"count\":null,\"bytes\":null,\"content_hash\":null", stdout);
    printf(",\"status\":\"%s\",", status_of(listing, report));
    if (report->status == MTB_OK)
        printf("\"checked\":\"%s\"", CHECKED[report->passed]);
    else
        put_json_error(report->message, mtb_status_name(report->status));
    puts("}");
}

static void put_text_report(const struct listing *listing, const mtb_report *report)
{
    static const char *const PASSED[] = {"", "ok", "sampled", "proved"};
    if (report->status != MTB_OK) {
        fflush(stdout);
        complain("mtb", "%s", report->message);
        return;
    }
    if (listing->check == MTB_CHECK_HEADER) {
        if (listing->files == 1)
            printf("%14s %14s  %-16s  path\n", "values", "bytes", "content hash");
        printf("%14s %14s  %016" PRIx64 "  ", with_commas(report->count).text,
               with_commas(report->bytes).text, report->content_hash);
    } else {
        printf("%-9s", is_unproved(listing, report) ? "unproved" : PASSED[report->passed]);
    }
    put_text(stdout, report->path);
    puts(is_unproved(listing, report) ? " (the next ply is missing or damaged)" : "");
}

static bool take_report(void *context, const mtb_report *report)
{
    struct listing *listing = context;
    enum exit_code code = exit_code_of(report->status);
    listing->worst = code > listing->worst ? code : listing->worst;
    listing->files += report->status == MTB_OK;
    listing->faults += report->status != MTB_OK;
    listing->unproved += is_unproved(listing, report);
    listing->bytes += report->status == MTB_OK ? report->bytes : 0;
    if (has_option(listing->session, OPT_JSON))
        put_json_report(listing, report);
    else
        put_text_report(listing, report);
    return fflush(stdout) == 0;
}

static enum exit_code list_tables(struct session *session, mtb_check check)
{
    struct listing listing = {.session = session, .check = check};
    mtb_status status =
        mtb_verify(session->prober, check, (uint64_t)session->args.sample, take_report, &listing);
    if (status == MTB_CANCELLED)
        return EXIT_IO;
    if (listing.files + listing.faults == 0) {
        if (session_check(session, status) == MTB_MISSING)
            advise(&session->error,
                   "`mtb-gen matrix 3x3 -o DIR` makes some, as DIR/3x3/ply-00.mtb and so on");
        return session_fail(session, status);
    }
    if (has_option(session, OPT_JSON))
        return listing.worst;
    printf("%" PRIu64 " %stable%s, %s", listing.files, check == MTB_CHECK_HEADER ? "" : "sound ",
           listing.files == 1 ? "" : "s", as_size((double)listing.bytes).text);
    if (listing.unproved)
        printf("; %" PRIu64 " unproved", listing.unproved);
    if (listing.faults)
        printf("; %" PRIu64 " damaged or missing", listing.faults);
    putchar('\n');
    return listing.worst;
}

enum exit_code command_info(struct session *session)
{
    return list_tables(session, MTB_CHECK_HEADER);
}

enum exit_code command_verify(struct session *session)
{
    if (has_option(session, OPT_SAMPLE))
        return list_tables(session, MTB_CHECK_SAMPLE);
    return list_tables(session, has_option(session, OPT_DEEP) ? MTB_CHECK_DEEP : MTB_CHECK_BYTES);
}
