/* A lookup is answered at once. From the first position that needs a search, positions wait in a
 * queue until it is full or the input pauses. The crew then takes them together, and they are
 * printed in order. */
#include "query/cli/matrix/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "format/base/text.h"
#include "query/cli/lines.h"
#include "query/cli/matrix/fields.h"

enum {
    QUEUE_LENGTH = 512
};

/* Where a position came from. Both count from 1, and are 0 if they go unsaid. */
struct origin {
    uint64_t input_line;
    int argument;
};

struct batch {
    struct session *session;
    const enum goal *goal;
    print_fn *print;
    enum exit_code worst;
    bool stopped;
    size_t queued;
    struct origin origins[QUEUE_LENGTH];
    struct task tasks[QUEUE_LENGTH];
};

/* In a batch an error takes the place of an answer, so that lines stay in step. */
static enum exit_code report(struct session *session, struct origin origin, const struct task *task)
{
    enum exit_code code = exit_code_of(task->status);
    char place[40] = "";
    if (origin.input_line)
        (void)snprintf(place, sizeof place, "line %" PRIu64 ": ", origin.input_line);
    else if (origin.argument)
        (void)snprintf(place, sizeof place, "position %d: ", origin.argument);
    if (has_option(session, OPT_JSON)) {
        put_json_failure(origin.input_line, task);
        puts("}");
        return code;
    }
    if (has_option(session, OPT_TSV)) {
        put_tsv(origin.input_line, task);
    } else if (*place) {
        printf("error: %s", place);
        put_text(stdout, task->error.message);
        putchar('\n');
        if (isatty(STDOUT_FILENO) || (origin.input_line && code != EXIT_DAMAGED && code != EXIT_IO))
            return code;
    }
    fflush(stdout);
    complain("mtb", "%s%s", place, task->error.message);
    return code;
}

enum exit_code report_task(struct session *session, const struct task *task)
{
    return report(session, (struct origin){0}, task);
}

static bool print_task(void *context, size_t i)
{
    struct batch *batch = context;
    if (batch->tasks[i].status == MTB_OK) {
        batch->print(batch->session, batch->origins[i].input_line, &batch->tasks[i]);
    } else {
        enum exit_code code = report(batch->session, batch->origins[i], &batch->tasks[i]);
        batch->worst = worse_exit(batch->worst, code);
        batch->stopped = code == EXIT_DAMAGED || code == EXIT_IO;
    }
    batch->stopped = batch->stopped || ferror_unlocked(stdout);
    return !batch->stopped;
}

static void empty_queue(struct batch *batch)
{
    struct job job = {batch->tasks, batch->queued, "positions", .take = print_task,
                      .context = batch};
    if (batch->queued > 0)
        (void)crew_run(&batch->session->crew, &job);
    batch->queued = 0;
}

/* `status` is that of reading the text. */
static void ask(struct batch *batch, struct line text, mtb_status status, struct origin origin)
{
    struct session *session = batch->session;
    struct task *task = &batch->tasks[batch->queued];
    batch->origins[batch->queued] = origin;
    task->done = true;
    task->status =
        status == MTB_OK ? read_position(session, text.text, text.length, &task->position) : status;
    if (task->status != MTB_OK) {
        task->position = (mtb_position){0};
        task->error = session->error;
    } else if (batch->goal) {
        task->goal = *batch->goal;
        (void)crew_look_up(&session->crew, task);
    }
    if (task->done && batch->queued == 0)
        (void)print_task(batch, 0);
    else if (++batch->queued == QUEUE_LENGTH)
        empty_queue(batch);
}

/* By its byte-order mark, or by a zero beside each of its characters. */
static bool starts_as_utf16(struct line line)
{
    const char *text = line.text;
    bool alternates = line.length >= 4;
    for (size_t i = 1; i < line.length && alternates; i++)
        alternates = !text[i] != !text[i - 1];
    return alternates || (line.length >= 2 &&
                          (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0));
}

static void ask_lines(struct batch *batch)
{
    struct lines lines;
    bool utf16 = false; /* then one message does for every line like the first */
    lines_init(&lines);
    while (!batch->stopped) {
        struct line line = {0};
        mtb_status status = lines_next(&lines, &line, &batch->session->error);
        if (status == MTB_OK && !line.text)
            return;
        if (status == MTB_OK && lines.number == 1 && starts_as_utf16(line)) {
            utf16 = true;
            status = FAIL(&batch->session->error, MTB_BAD_INPUT, NOT_UTF8);
        }
        if (status != MTB_OK ||
            !(mtb_is_blank(line.text, line.length) || (utf16 && is_binary(line.text, line.length))))
            ask(batch, line, status, (struct origin){lines.number + (status == MTB_IO_ERROR), 0});
        if (batch->queued > 0 && !lines_ready(&lines))
            empty_queue(batch);
    }
}

/* True, with a message, if the arguments are the pieces of one position. */
static bool lacks_quotes(struct session *session)
{
    const struct args *args = &session->args;
    const mtb_board *board = has_option(session, OPT_BOARD) ? &args->board : NULL;
    mtb_position position;
    if (args->operand_count < 2 || strcmp(args->operands[0], "-") == 0)
        return false;
    char joined[256];
    size_t length = 0;
    for (int i = 0; i < args->operand_count && length < sizeof joined; i++)
        length += (size_t)snprintf(joined + length, sizeof joined - length, i ? " %s" : "%s",
                                   args->operands[i]);
    if (length >= sizeof joined ||
        mtb_parse_position(joined, length, board, &position, NULL) != MTB_OK)
        return false;
    for (int i = 0; i < args->operand_count; i++) {
        if (mtb_parse_position(args->operands[i], strlen(args->operands[i]), board, &position,
                               NULL) != MTB_OK) {
            error_set(&session->error,
                      "this looks like one board in %d arguments; quote it: \"%s\"",
                      args->operand_count, joined);
            return true;
        }
    }
    return false;
}

static struct line line_of(const char *text)
{
    return (struct line){text, strlen(text)};
}

enum exit_code answer_each(struct session *session, const enum goal *goal, print_fn *print)
{
    const struct args *args = &session->args;
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    struct batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return session_fail(session, FAIL_MEMORY(&session->error));
    batch->session = session;
    batch->goal = goal;
    batch->print = print;
    for (int i = 0; i < args->operand_count && !batch->stopped; i++) {
        if (strcmp(args->operands[i], "-") != 0) {
            ask(batch, line_of(args->operands[i]), MTB_OK,
                (struct origin){0, args->operand_count > 1 ? i + 1 : 0});
            continue;
        }
        empty_queue(batch);
        ask_lines(batch);
    }
    empty_queue(batch);
    enum exit_code worst = batch->worst;
    free(batch);
    return worst;
}

static mtb_status read_operand(struct session *session, mtb_position *position)
{
    struct line text = line_of(session->args.operands[0]);
    char input[MAX_LINE_BYTES + 1];
    if (strcmp(text.text, "-") == 0) {
        text = (struct line){input, fread(input, 1, sizeof input, stdin)};
        if (ferror(stdin))
            return FAIL(&session->error, MTB_IO_ERROR, "cannot read standard input");
        if (text.length > MAX_LINE_BYTES)
            return FAIL(&session->error, MTB_BAD_INPUT,
                        "the board's text is too long: the limit is %d bytes", MAX_LINE_BYTES);
    }
    return read_position(session, text.text, text.length, position);
}

enum exit_code read_only_position(struct session *session, mtb_position *position)
{
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    if (session->args.operand_count > 1) {
        error_set(&session->error, "give one position, in quotes if it has spaces");
        return session_fail_usage(session);
    }
    mtb_status status = read_operand(session, position);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
