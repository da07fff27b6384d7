#include "generator/forward/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "format/base/clock.h"
#include "format/base/error.h"
#include "format/base/text.h"
#include "format/checksum.h"
#include "query/mtb.h"

enum {
    LINE_BYTES = 128,
    SYNC_SECONDS = 5,
    /* On 4x4 a position of ply 2 takes under a minute, which bounds what a kill can lose. */
    LEAST_LAST_PLY = 2,
};

struct line {
    char text[LINE_BYTES];
};

static struct line format_line(const mtb_position *position, struct bounds bounds)
{
    struct line line;
    char text[MTB_POSITION_TEXT];
    size_t length =
        (size_t)snprintf(line.text, sizeof line.text, "%s %" PRId32 " %" PRId32 " ",
                         mtb_format_position(position, text), bounds.lower, bounds.upper);
    (void)snprintf(line.text + length, sizeof line.text - length, "%016" PRIx64,
                   checksum(line.text, length, 0));
    return line;
}

/* A line is sound if writing what it says gives the same line, checksum and all. */
static bool parse_line(const char *text, mtb_board board, mtb_position *position,
                       struct bounds *bounds)
{
    size_t length = strcspn(text, " ");
    if (mtb_parse_position(text, length, &board, position, NULL) != MTB_OK)
        return false;
    char *end;
    bounds->lower = (int32_t)strtol(text + length, &end, 10);
    bounds->upper = (int32_t)strtol(end, NULL, 10);
    return strcmp(format_line(position, *bounds).text, text) == 0 &&
           bounds->lower >= -board_max_score(board) && bounds->upper <= board_max_score(board);
}

static mtb_status recall(struct ledger *ledger, const mtb_position *position, struct bounds bounds,
                         mtb_error *error)
{
    struct placement placement;
    if (!placement_of(position, &placement) || placement.ply > ledger->last_ply)
        return MTB_OK;
    uint64_t index = index_of(&ledger->pages[placement.ply].index, &placement);
    return ledger_record(ledger, placement.ply, index, bounds, error);
}

static mtb_status replay_file(struct run *run, struct ledger *ledger, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return write_failed(path, "open", &run->error);
    mtb_status status = MTB_OK;
    size_t damaged = 0;
    for (struct line line; status == MTB_OK && fgets(line.text, sizeof line.text, file);) {
        mtb_position position;
        struct bounds bounds;
        char *text = line.text + mark_length(line.text, strlen(line.text));
        text[strcspn(text, "\r\n")] = '\0';
        if (parse_line(text, run->options.board, &position, &bounds))
            status = recall(ledger, &position, bounds, &run->error);
        else
            damaged += *text != '\0' && *text != '#';
    }
    bool failed = ferror(file);
    if ((fclose(file) != 0 || failed) && status == MTB_OK)
        status = FAIL_IO(&run->error, path, "read");
    if (damaged > 0)
        progress_note(&run->progress, "%s: skipped damaged lines: %zu", path, damaged);
    return status;
}

static mtb_status replay(struct run *run, struct ledger *ledger)
{
    glob_t found;
    mtb_status status = folder_glob(&run->folder, "search*.journal", &found, &run->error);
    for (size_t i = 0; i < found.gl_pathc && status == MTB_OK; i++)
        status = replay_file(run, ledger, found.gl_pathv[i]);
    globfree(&found);
    return status;
}

static mtb_status open_own(struct journal *journal, struct run *run)
{
    char name[32] = "search.journal";
    if (!team_leads(&run->team))
        (void)snprintf(name, sizeof name, "search-%d.journal", run->team.rank);
    journal->path = folder_file(&run->folder, name);
    FILE *file = journal->file = fopen(journal->path.text, "a+e");
    if (!file)
        return write_failed(journal->path.text, "open", &run->error);
    /* A killed run may have left half a line, which must not swallow the next one. */
    bool cut_short = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    if (fseek(file, 0, SEEK_END) != 0 || (cut_short && fputc('\n', file) == EOF))
        return write_failed(journal->path.text, "write", &run->error);
    return MTB_OK;
}

static mtb_status append(struct journal *journal, struct line line, mtb_error *error)
{
    if (fprintf(journal->file, "%s\n", line.text) < 0 || fflush(journal->file) != 0)
        return write_failed(journal->path.text, "write", error);
    if (clock_seconds() < journal->next_sync)
        return MTB_OK;
    journal->next_sync = clock_seconds() + SYNC_SECONDS;
    return fsync(fileno(journal->file)) == 0 ? MTB_OK
                                             : write_failed(journal->path.text, "sync", error);
}

static mtb_status take_news(void *context, const struct ply_index *index, uint64_t which,
                            struct bounds bounds, mtb_error *error)
{
    struct journal *journal = context;
    if (index->ply > journal->last_ply)
        return MTB_OK;
    mtb_position position;
    position_at(index, which, &position);
    int32_t most = board_max_score(index->board); /* a line past that would be skipped */
    struct line line = format_line(&position, bounds_meet(bounds, (struct bounds){-most, most}));
    mtb_status status;
#pragma omp critical(journal)
    status = append(journal, line, error);
    return status;
}

mtb_status journal_open(struct journal *journal, struct run *run, struct ledger *ledger)
{
    TRY(run_agree(run, replay(run, ledger))); /* all have read before any writes */
    journal->last_ply = (int)larger((uint64_t)run->options.max_ply, LEAST_LAST_PLY);
    ledger->listener = take_news;
    ledger->context = journal;
    return run_agree(run, open_own(journal, run));
}

mtb_status journal_close(struct journal *journal, mtb_status status, mtb_error *error)
{
    if (!journal->file)
        return status;
    if (status == MTB_OK && (fflush(journal->file) != 0 || fsync(fileno(journal->file)) != 0))
        status = write_failed(journal->path.text, "sync", error);
    if (fclose(journal->file) != 0 && status == MTB_OK)
        status = write_failed(journal->path.text, "close", error);
    return status;
}
