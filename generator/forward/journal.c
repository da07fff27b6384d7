#include "generator/forward/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/os/program/program.h"
#include "base/text.h"
#include "format/checksum.h"
#include "query/mtb.h"

enum {
    LINE_BYTES = 128,
    /* On 4x4 a position of ply 2 takes under a minute, which bounds what a kill can lose. */
    LEAST_LAST_PLY = 2,
};

static const double SYNC_SECONDS = 5;

struct line {
    char text[LINE_BYTES];
};

struct name {
    char text[64];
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

static mtb_status record_line(struct bounds_table *proved, const mtb_position *position,
                              struct bounds bounds, mtb_error *error)
{
    struct placement placement;
    if (!placement_of(position, &placement) || placement.ply > proved->store.last_ply)
        return MTB_OK;
    uint64_t index = index_of(&proved->plies[placement.ply].index, &placement);
    return bounds_record(proved, placement.ply, index, bounds, error);
}

/* Opening a named pipe would wait for ever. */
static mtb_status open_file(const char *path, const char *mode, FILE **file, mtb_error *error)
{
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return FAIL(error, MTB_IO_ERROR, "%s: not a regular file, so no journal; move it away",
                    path);
    *file = fopen(path, mode);
    return *file ? MTB_OK : write_failed(path, "open", error);
}

static mtb_status replay_file(struct journal *journal, struct run *run, struct bounds_table *proved,
                              const char *path)
{
    FILE *file;
    TRY(open_file(path, "re", &file, &run->error));
    mtb_status status = MTB_OK;
    size_t lines = 0, facts = 0, damaged = 0;
    for (struct line line; status == MTB_OK && fgets(line.text, sizeof line.text, file);) {
        mtb_position position;
        struct bounds bounds;
        mtb_error cause;
        char *text = line.text + mark_length(line.text, strlen(line.text));
        size_t number = lines + 1;
        lines += strchr(text, '\n') != NULL;
        text[strcspn(text, "\r\n")] = '\0';
        if (!parse_line(text, run->options.board, &position, &bounds))
            damaged += *text != '\0' && *text != '#';
        else if (record_line(proved, &position, bounds, &cause) == MTB_OK)
            facts++;
        else
            status = FAIL(&run->error, MTB_CORRUPT,
                          "%s: line %zu: %s; delete the journal to prove its values again", path,
                          number, cause.message);
    }
    bool failed = ferror(file);
    if ((fclose(file) != 0 || failed) && status == MTB_OK)
        status = FAIL_IO(&run->error, path, "read");
    if (damaged > 0)
        meter_note(&run->meter, "%s: skipped damaged lines: %zu", path, damaged);
    journal->facts_read += facts;
    return status;
}

static mtb_status replay(struct journal *journal, struct run *run, struct bounds_table *proved,
                         const char *pattern)
{
    glob_t found;
    mtb_status status = folder_glob(&run->folder, pattern, &found, &run->error);
    for (size_t i = 0; i < found.gl_pathc && status == MTB_OK; i++)
        status = replay_file(journal, run, proved, found.gl_pathv[i]);
    globfree(&found);
    return status;
}

/* A second proof must take nothing from the first, so each --shuffle has journals of its own. */
static struct name journal_name(const struct options *options, const char *rank)
{
    struct name name;
    if (options->shuffle)
        (void)snprintf(name.text, sizeof name.text, "shuffle-%" PRIu64 "-search%s.journal",
                       options->shuffle, rank);
    else
        (void)snprintf(name.text, sizeof name.text, "search%s.journal", rank);
    return name;
}

uint64_t journal_bytes(const struct run *run)
{
    return folder_bytes(&run->folder, journal_name(&run->options, "*").text);
}

static mtb_status open_own(struct journal *journal, struct run *run)
{
    char rank[16] = "";
    if (!comm_is_root(&run->comm))
        (void)snprintf(rank, sizeof rank, "-%d", run->comm.rank);
    journal->path = folder_file(&run->folder, journal_name(&run->options, rank).text);
    TRY(open_file(journal->path.text, "a+e", &journal->file, &run->error));
    FILE *file = journal->file;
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
    return file_sync(fileno(journal->file)) ? MTB_OK
                                            : write_failed(journal->path.text, "sync", error);
}

static mtb_status append_bounds(void *context, const struct ply_index *index, uint64_t which,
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

mtb_status journal_open(struct journal *journal, struct run *run, struct bounds_table *proved)
{
    /* All have read before any writes. */
    TRY(run_agree(run, replay(journal, run, proved, journal_name(&run->options, "*").text)));
    journal->last_ply = (int)larger((uint64_t)run->options.max_ply, LEAST_LAST_PLY);
    proved->listener = append_bounds;
    proved->context = journal;
    return run_agree(run, open_own(journal, run));
}

mtb_status journal_compare(struct run *run, struct bounds_table *proved)
{
    proved->listener = NULL;
    return replay(&(struct journal){0}, run, proved, "search*.journal");
}

mtb_status journal_close(struct journal *journal, mtb_status status, mtb_error *error)
{
    if (status == MTB_CORRUPT && journal->file && journal->facts_read > 0) {
        mtb_error cause = *error;
        error_set(error, "%s: the search met %s; delete the journal to prove its values again",
                  journal->path.text, cause.message);
    }
    if (!journal->file)
        return status;
    if (status == MTB_OK && (fflush(journal->file) != 0 || !file_sync(fileno(journal->file))))
        status = write_failed(journal->path.text, "sync", error);
    if (fclose(journal->file) != 0 && status == MTB_OK)
        status = write_failed(journal->path.text, "close", error);
    return status;
}
