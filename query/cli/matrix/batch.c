#include "query/cli/matrix/batch.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "format/base/text.h"
#include "query/cli/lines.h"

struct batch {
    struct session *session;
    answer_fn *answer;
    bool in_place; /* an error takes the place of an answer, so that lines stay in step */
    enum exit_code worst;
    bool stopped;
};

void put_json_start(const struct question *question)
{
    putchar('{');
    if (question->input_line)
        printf("\"input_line\":%" PRIu64 ",", question->input_line);
}

void put_tsv_start(const struct question *question)
{
    if (question->input_line)
        printf("%" PRIu64 "\t", question->input_line);
    else
        fputs("NA\t", stdout);
}

static void report_as_json(struct session *session, const struct question *question,
                           mtb_status status)
{
    put_json_start(question);
    put_json_error(session->error.message, mtb_status_name(status));
    if (status == MTB_TIME_LIMIT) {
        const mtb_progress *progress = mtb_prober_progress(session->prober);
        printf(",\"lower_bound\":%" PRId32 ",\"upper_bound\":%" PRId32, progress->lower,
               progress->upper);
    }
    puts("}");
}

static void report(struct batch *batch, const struct question *question, const char *place,
                   mtb_status status)
{
    struct session *session = batch->session;
    enum exit_code code = exit_code_of(status);
    batch->worst = code > batch->worst ? code : batch->worst;
    batch->stopped = code == EXIT_DAMAGED || code == EXIT_IO;
    if (has_option(session, OPT_JSON)) {
        report_as_json(session, question, status);
        return;
    }
    if (has_option(session, OPT_TSV)) {
        char text[MTB_POSITION_TEXT];
        put_tsv_start(question);
        mtb_format_position(&question->position, text);
        printf("%s\t%s\tNA\tNA\tNA\tNA\n", mtb_status_name(status), *text ? text : "NA");
    } else if (batch->in_place) {
        printf("error: %s", place);
        put_text(stdout, session->error.message);
        putchar('\n');
        if (isatty(STDOUT_FILENO) || (question->input_line && !batch->stopped))
            return;
    }
    fflush(stdout);
    complain("mtb", "%s%s", place, session->error.message);
}

/* `status` is that of reading the text. `argument` counts from 1, and is 0 if it goes unsaid. */
static void ask(struct batch *batch, struct line text, mtb_status status, uint64_t input_line,
                int argument)
{
    struct question question = {.input_line = input_line};
    if (status == MTB_OK)
        status = read_position(batch->session, text.text, text.length, &question.position);
    if (status == MTB_OK)
        status = batch->answer(batch->session, &question);
    else
        question.position = (mtb_position){0};
    if (status != MTB_OK) {
        char place[40] = "";
        if (input_line || argument)
            (void)snprintf(place, sizeof place, "%s %" PRIu64 ": ",
                           input_line ? "line" : "position",
                           input_line ? input_line : (uint64_t)argument);
        report(batch, &question, place, status);
    }
    batch->stopped = batch->stopped || ferror_unlocked(stdout);
}

/* By its byte-order mark, or by the zero beside each of its first two characters. */
static bool starts_as_utf16(struct line line)
{
    const char *text = line.text;
    return (line.length >= 2 &&
            (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) ||
           (line.length >= 4 && ((!text[0] && !text[2]) || (!text[1] && !text[3])));
}

static void ask_lines(struct batch *batch)
{
    struct lines lines;
    lines_init(&lines);
    while (!batch->stopped) {
        struct line line = {0};
        mtb_status status = lines_next(&lines, &line, &batch->session->error);
        if (status == MTB_OK && !line.text)
            return;
        if (status == MTB_OK && lines.number == 1 && starts_as_utf16(line)) {
            /* No later line could be read either, so one message is enough. */
            error_set(&batch->session->error, NOT_UTF8);
            report(batch, &(struct question){.input_line = 1}, "line 1: ", MTB_BAD_INPUT);
            return;
        }
        if (status != MTB_OK || !mtb_is_blank(line.text, line.length))
            ask(batch, line, status, lines.number + (status == MTB_IO_ERROR), 0);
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

enum exit_code answer_each(struct session *session, answer_fn *answer)
{
    const struct args *args = &session->args;
    struct batch batch = {.session = session, .answer = answer};
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    for (int i = 0; i < args->operand_count && !batch.stopped; i++) {
        bool reads_input = strcmp(args->operands[i], "-") == 0;
        batch.in_place = reads_input || args->operand_count > 1;
        if (reads_input)
            ask_lines(&batch);
        else
            ask(&batch, line_of(args->operands[i]), MTB_OK, 0, batch.in_place ? i + 1 : 0);
    }
    return batch.worst;
}

enum exit_code answer_one(struct session *session, answer_fn *answer)
{
    struct batch batch = {.session = session, .answer = answer};
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    if (session->args.operand_count > 1) {
        error_set(&session->error, "give one position, in quotes if it has spaces");
        return session_fail_usage(session);
    }
    struct line text = line_of(session->args.operands[0]);
    char input[MAX_LINE_BYTES + 1];
    mtb_status status = MTB_OK;
    if (strcmp(text.text, "-") == 0) {
        text = (struct line){input, fread(input, 1, sizeof input, stdin)};
        if (ferror(stdin)) {
            error_set(&session->error, "cannot read standard input");
            status = MTB_IO_ERROR;
        } else if (text.length > MAX_LINE_BYTES) {
            error_set(&session->error, "the board's text is too long: the limit is %d bytes",
                      MAX_LINE_BYTES);
            status = MTB_BAD_INPUT;
        }
    }
    ask(&batch, text, status, 0, 0);
    return batch.worst;
}
