/* Positions wait in a queue until it is full, the input pauses or a line cannot be read. The
 * library then takes them together. */
#include "query/cli/matrix/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/program/program.h"
#include "base/text.h"
#include "query/cli/lines.h"
#include "query/cli/matrix/call.h"
#include "query/cli/matrix/fields.h"

enum {
    QUEUE_LENGTH = 4096
};

/* Where a position came from. Both count from 1, and are 0 if they go unsaid. */
struct origin {
    uint64_t input_line;
    int argument;
};

struct batch {
    struct session *session;
    const mtb_question *question;
    print_fn *print;
    enum exit_code worst;
    bool stopped;
    uint64_t lines_answered; /* of standard input */
    size_t queued;
    struct origin origins[QUEUE_LENGTH];
    mtb_position positions[QUEUE_LENGTH];
};

static bool ends_batch(enum exit_code code)
{
    return code == EXIT_DAMAGED || code == EXIT_IO;
}

/* In a batch an error takes the place of an answer, so that lines stay in step. */
static enum exit_code report(struct session *session, struct origin origin,
                             const mtb_result *failure)
{
    enum exit_code code = exit_code_of(failure->status);
    char place[40] = "";
    if (origin.input_line)
        (void)snprintf(place, sizeof place, "line %" PRIu64 ": ", origin.input_line);
    else if (origin.argument)
        (void)snprintf(place, sizeof place, "position %d: ", origin.argument);
    if (has_option(session, OPT_JSON)) {
        put_json_failure(origin.input_line, failure);
        puts("}");
        return code;
    }
    if (has_option(session, OPT_TSV)) {
        put_tsv(origin.input_line, failure, session->terms);
    } else if (*place) {
        printf("error: %s", place);
        put_text(stdout, failure->message);
        putchar('\n');
        if (is_terminal(stdout) || (origin.input_line && !ends_batch(code)))
            return code;
    }
    fflush(stdout);
    complain("mtb", "%s%s", place, failure->message);
    return code;
}

enum exit_code report_result(struct session *session, const mtb_result *failure)
{
    return report(session, (struct origin){0}, failure);
}

/* Plain output has a line for each line of input, so that each answer stays beside its question.
 * Those before `line` that have had no answer held no position. */
static void skip_to_line(struct batch *batch, uint64_t line)
{
    for (; batch->lines_answered + 1 < line; batch->lines_answered++)
        if (!has_option(batch->session, OPT_JSON) && !has_option(batch->session, OPT_TSV))
            putchar('\n');
}

static void begin_answer(struct batch *batch, struct origin origin)
{
    skip_to_line(batch, origin.input_line);
    batch->lines_answered = origin.input_line;
}

static void fail(struct batch *batch, struct origin origin, const mtb_result *failure)
{
    begin_answer(batch, origin);
    enum exit_code code = report(batch->session, origin, failure);
    batch->worst = worse_exit(batch->worst, code);
    batch->stopped = ends_batch(code) || fflush(stdout) != 0;
}

static bool print_result(void *context, const mtb_result *result)
{
    struct batch *batch = context;
    struct origin origin = batch->origins[result->index];
    meter_erase(&batch->session->meter);
    if (result->status == MTB_OK) {
        begin_answer(batch, origin);
        batch->print(batch->session, origin.input_line, result);
        batch->stopped = !end_of_answer(batch->session);
    } else {
        mtb_result failure = with_advice(batch->session, result, *batch->question == MTB_ASK_BEST);
        fail(batch, origin, &failure);
    }
    return !batch->stopped;
}

static void empty_queue(struct batch *batch)
{
    struct session *session = batch->session;
    if (batch->queued == 0)
        return;
    meter_start(&session->meter, "positions");
    mtb_status status = mtb_ask(session->prober, *batch->question, session->terms.handicap,
                                batch->positions, batch->queued, print_result, batch);
    batch->queued = 0;
    if (!batch->stopped && session_check(session, status) != MTB_OK) {
        batch->worst = worse_exit(batch->worst, session_fail(session, status));
        batch->stopped = true;
    }
}

/* `status` is that of reading the text. */
static void ask(struct batch *batch, struct line text, mtb_status status, struct origin origin)
{
    struct session *session = batch->session;
    mtb_position *position = &batch->positions[batch->queued];
    batch->origins[batch->queued] = origin;
    if (status == MTB_OK)
        status = read_position(session, text.text, text.length, position);
    if (status == MTB_OK && needs_even_handicap(session, position->board)) {
        mtb_position first = *position; /* of a new queue, since a queue has one handicap */
        empty_queue(batch);
        *(position = batch->positions) = first;
        batch->origins[0] = origin;
        status = session_set_board(session, first.board);
    }
    if (batch->stopped)
        return;
    if (status != MTB_OK) {
        const mtb_position none = {0};
        mtb_error error = session->error;
        empty_queue(batch);
        if (!batch->stopped)
            fail(batch, origin,
                 &(mtb_result){.position = &none, .status = status, .message = error.message});
    } else if (!batch->question) {
        (void)print_result(batch, &(mtb_result){.position = position});
    } else {
        warn_of_long_search(session, position);
        if (++batch->queued == QUEUE_LENGTH)
            empty_queue(batch);
    }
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
    batch->lines_answered = 0;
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
        if (lines_ready(&lines))
            continue;
        empty_queue(batch);
        if (!batch->stopped)
            skip_to_line(batch, lines.number + 1);
    }
}

/* True, with a message, if the arguments are the pieces of one position. */
static bool lacks_quotes(struct session *session)
{
    const struct arguments *args = &session->args;
    const mtb_board *board = session_board(session);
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

enum exit_code answer_each(struct session *session, const mtb_question *question, print_fn *print)
{
    const struct arguments *args = &session->args;
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    struct batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return session_fail(session, FAIL_MEMORY(&session->error));
    batch->session = session;
    batch->question = question;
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

static mtb_status read_operand(struct session *session, int operand, mtb_position *position)
{
    struct line text = line_of(session->args.operands[operand]);
    char input[MAX_LINE_BYTES + 1];
    if (strcmp(text.text, "-") == 0) {
        text = (struct line){input, fread(input, 1, sizeof input, stdin)};
        if (ferror(stdin))
            return FAIL(&session->error, MTB_IO_ERROR, "cannot read standard input");
        if (text.length > MAX_LINE_BYTES)
            return FAIL(&session->error, MTB_BAD_INPUT,
                        "the board's text is too long: the limit is %d bytes", MAX_LINE_BYTES);
    }
    TRY(read_position(session, text.text, text.length, position));
    return session_set_board(session, position->board);
}

enum exit_code answer_boards(struct session *session, board_fn *answer)
{
    int count = session->args.operand_count;
    enum exit_code worst = EXIT_DONE, code = EXIT_DONE;
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    for (int i = 0; i < count && !ends_batch(code) && fflush(stdout) == 0; i++) {
        mtb_position position;
        mtb_result result = {.position = &position, .message = session->error.message};
        if (i > 0 && !has_option(session, OPT_JSON))
            putchar('\n');
        result.status = read_operand(session, i, &position);
        if (result.status != MTB_OK || !answer(session, &result))
            (void)report(session, (struct origin){0, count > 1 ? i + 1 : 0}, &result);
        code = exit_code_of(result.status);
        worst = worse_exit(worst, code);
    }
    return worst;
}

enum exit_code read_only_position(struct session *session, mtb_position *position)
{
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    if (session->args.operand_count > 1)
        return session_misuse(session, "give one position, in quotes if it has spaces");
    mtb_status status = read_operand(session, 0, position);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
