#include "query/cli/tables/listing.h"

#include <inttypes.h>

#include "base/cli/numbers.h"
#include "query/cli/advice.h"

static bool is_unproved(const struct listing *listing, const mtb_report *report)
{
    return report->status == MTB_OK && listing->check > MTB_CHECK_BYTES &&
           report->passed == MTB_CHECK_BYTES;
}

static void put_json_report(const struct listing *listing, const mtb_report *report,
                            const char *message)
{
    static const char *const CHECKED[] = {"header", "bytes", "sample", "values", "search"};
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
    printf(",\"status\":\"%s\",",
           is_unproved(listing, report) ? "unproved" : mtb_status_name(report->status));
    if (report->status == MTB_OK)
        printf("\"checked\":\"%s\"", CHECKED[report->passed]);
    else
        put_json_error(message, mtb_status_name(report->status));
    puts("}");
}

static const char *why_unproved(mtb_status next)
{
    if (next == MTB_MISSING)
        return " (the next ply has no table in the folders used; --search needs none)";
    return next == MTB_IO_ERROR ? " (the next ply cannot be read)" : " (the next ply is damaged)";
}

/* One ply's values are only as good as the next one's, so "proved" is said of whole boards
 * alone. */
static void put_text_report(const struct listing *listing, const mtb_report *report)
{
    static const char *const PASSED[] = {"", "ok", "sampled", "derived", "searched"};
    if (listing->check == MTB_CHECK_HEADER) {
        if (listing->files == 1)
            printf("%14s %14s  %-16s  path\n", "values", "bytes", "content hash");
        printf("%14s %14s  %016" PRIx64 "  ", with_commas(report->count).text,
               with_commas(report->bytes).text, report->content_hash);
    } else {
        printf("%-9s", is_unproved(listing, report) ? "unproved" : PASSED[report->passed]);
    }
    put_text(stdout, report->path);
    puts(is_unproved(listing, report) ? why_unproved(report->next) : "");
}

static void count(struct listing *listing, const mtb_report *report)
{
    enum exit_code code = exit_code_of(report->status);
    struct plies *plies = &listing->boards[report->board.rows][report->board.cols];
    listing->worst = worse_exit(listing->worst, code);
    listing->damaged += code == EXIT_MISSING || code == EXIT_DAMAGED;
    listing->unchecked += code == EXIT_RESOURCES || code == EXIT_IO;
    plies->damaged |= (uint32_t)(code == EXIT_DAMAGED) << report->ply;
    plies->unchecked |= (uint32_t)(code == EXIT_RESOURCES || code == EXIT_IO) << report->ply;
    if (code != EXIT_DONE)
        return;
    listing->files++;
    listing->bytes += report->bytes;
    listing->unproved += is_unproved(listing, report);
    plies->sound |= 1U << report->ply;
    bool has_every_value = report->passed == MTB_CHECK_DEEP ||
                           (report->passed == MTB_CHECK_SEARCH && listing->sample >= report->count);
    plies->derived |= (uint32_t)has_every_value << report->ply;
}

bool listing_add(struct listing *listing, const mtb_report *report)
{
    mtb_error error;
    count(listing, report);
    error_set(&error, "%s", report->message);
    if (report->status == MTB_MISSING && report->board.rows)
        advise_making_ply(&error, report->board, report->ply);
    else if (report->status != MTB_CORRUPT)
        advise_on_status(&error, report->status);
    meter_erase(&listing->session->meter);
    if (has_option(listing->session, OPT_JSON))
        put_json_report(listing, report, error.message);
    else if (report->status == MTB_OK)
        put_text_report(listing, report);
    else
        complain("mtb", "%s", error.message);
    return fflush(stdout) == 0;
}

/* "plies 0 to 4, 7". */
static void put_plies(uint32_t plies)
{
    fputs(plies & (plies - 1) ? "plies " : "ply ", stdout);
    while (plies) {
        int first = __builtin_ctz(plies), last = first + __builtin_ctz(~(plies >> first)) - 1;
        plies &= ~1U << last;
        printf("%d", first);
        if (last > first)
            printf(" to %d", last);
        fputs(plies ? ", " : "", stdout);
    }
}

static void put_board(const struct listing *listing, int rows, int cols)
{
    struct plies plies = listing->boards[rows][cols];
    uint32_t all = (2U << rows * cols) - 1;
    if (!plies.sound)
        return;
    printf("%dx%d: ", rows, cols);
    put_plies(plies.sound);
    if (plies.damaged | plies.unchecked) {
        fputs(plies.damaged ? "; a fault in " : "; could not check ", stdout);
        put_plies(plies.damaged ? plies.damaged : plies.unchecked);
        putchar('\n');
        return;
    }
    if (plies.derived == all)
        puts(": the whole game, proved");
    else if (plies.sound == all)
        puts(": the whole game");
    else if (plies.derived == plies.sound)
        printf(" of 0 to %d, proved; the rest is searched\n", rows * cols);
    else if (listing->check == MTB_CHECK_DEEP)
        printf(" of 0 to %d; not proved, since it rests on ply %d\n", rows * cols,
               __builtin_ctz(plies.sound & ~plies.derived));
    else
        printf(" of 0 to %d; the rest is searched\n", rows * cols);
}

void listing_sum_up(const struct listing *listing, bool by_board)
{
    for (int rows = 1; rows <= MTB_MAX_SIDE && by_board; rows++)
        for (int cols = 1; cols <= MTB_MAX_SIDE; cols++)
            if (rows * cols <= MTB_MAX_CELLS)
                put_board(listing, rows, cols);
    printf("%" PRIu64 " %stable%s, %s", listing->files,
           listing->check == MTB_CHECK_HEADER ? "" : "sound ", listing->files == 1 ? "" : "s",
           as_size((double)listing->bytes).text);
    if (listing->unproved)
        printf("; %" PRIu64 " unproved", listing->unproved);
    if (listing->damaged)
        printf("; %" PRIu64 " damaged or missing", listing->damaged);
    if (listing->unchecked)
        printf("; %" PRIu64 " could not be checked", listing->unchecked);
    putchar('\n');
}
