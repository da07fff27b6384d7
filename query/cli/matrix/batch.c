/* Positions wait in a queue until it is full, the input pauses or a line cannot be read. The
 * library then takes them together. */
#include "query/cli/matrix/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/program/program.h"
#include "base/text.h"
#include "query/cli/lines.h"
#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/call.h"

enum {
    QUEUE_LENGTH = 4096
};

struct batch {
    struct session *session;
    const mtb_question *question; /* NULL if nothing is asked, or if the items are games */
    bool has_games;
    print_fn *print;
    enum exit_code worst;
    bool stopped;
    uint64_t lines_answered; /* of standard input */
    size_t queued;
    struct origin origins[QUEUE_LENGTH];
    int32_t
        points[QUEUE_LENGTH]; /* of --handicap, for an answer that names a winner from its margin */
    union {
        mtb_position positions[QUEUE_LENGTH];
        mtb_game games[QUEUE_LENGTH];
    };
};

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
    if (has_option(batch->session, OPT_TSV))
        batch->print(batch->session, origin.input_line, failure);
    enum exit_code code = report_at(batch->session, origin, failure);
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
        mtb_result counted = *result;
        counted.handicap = batch->points[result->index];
        batch->print(batch->session, origin.input_line, &counted);
        batch->stopped = !end_of_answer(batch->session);
    } else {
        mtb_result failure = with_advice(batch->session, result,
                                         batch->question && *batch->question == MTB_ASK_BEST);
        fail(batch, origin, &failure);
    }
    return !batch->stopped;
}

static void empty_queue(struct batch *batch)
{
    struct session *session = batch->session;
    if (batch->queued == 0)
        return;
    int32_t handicap = session_handicap(session);
    meter_start(&session->meter, batch->has_games ? "games" : "positions");
    session->meter.hides_margin = batch->has_games;
    mtb_status status = batch->has_games
                            ? mtb_review_games(session->prober, handicap, batch->games,
                                               batch->queued, print_result, batch)
                            : mtb_ask(session->prober, *batch->question, handicap, batch->positions,
                                      batch->queued, print_result, batch);
    batch->queued = 0;
    if (!batch->stopped && session_check(session, status) != MTB_OK) {
        batch->worst = worse_exit(batch->worst, session_fail(session, status));
        batch->stopped = true;
    }
}

/* Each of these reads the text into the next place in the queue. */

static mtb_status queue_position(struct batch *batch, struct line text)
{
    struct session *session = batch->session;
    mtb_position *position = &batch->positions[batch->queued];
    TRY(read_position(session, text.text, text.length, position));
    return has_option(session, OPT_HANDICAP)
               ? session_points(session, &(mtb_position){position->board},
                                &batch->points[batch->queued])
               : MTB_OK;
}

/* A line of a file needs a move, or a header of numbers would pass for a position. */
static mtb_status queue_game(struct batch *batch, struct line text, struct origin origin)
{
    struct session *session = batch->session;
    mtb_game *game = &batch->games[batch->queued];
    TRY(session_parsed(session, mtb_parse_game(text.text, text.length, session_board(session), game,
                                               &session->error)));
    if (game->count == 0 && origin.input_line)
        return FAIL(&session->error, MTB_BAD_INPUT, "the line has no move, so it is not a game");
    return MTB_OK;
}

/* A line that is all comment may still be a game, whose first cell starts with #. */
static bool holds_nothing(const struct batch *batch, struct line line)
{
    mtb_game game;
    return mtb_is_blank(line.text, line.length) &&
           (!batch->has_games || !memchr(line.text, '#', line.length) ||
            mtb_parse_game(line.text, line.length, &(mtb_board){1, 1}, &game, NULL) == MTB_OK);
}

/* `status` is that of reading the text. */
static void ask(struct batch *batch, struct line text, mtb_status status, struct origin origin)
{
    struct session *session = batch->session;
    if (status == MTB_OK)
        status = batch->has_games ? queue_game(batch, text, origin) : queue_position(batch, text);
    const mtb_position *position =
        batch->has_games ? &batch->games[batch->queued].start : &batch->positions[batch->queued];
    batch->origins[batch->queued] = origin;
    if (status != MTB_OK) {
        const mtb_position none = {0};
        mtb_error error = session->error;
        empty_queue(batch);
        if (!batch->stopped)
            fail(batch, origin,
                 &(mtb_result){.position = &none, .status = status, .message = error.message});
    } else if (!batch->question && !batch->has_games) {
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
            !(holds_nothing(batch, line) || (utf16 && is_binary(line.text, line.length))))
            ask(batch, line, status, (struct origin){lines.number + (status == MTB_IO_ERROR), 0});
        if (lines_ready(&lines))
            continue;
        empty_queue(batch);
        if (!batch->stopped)
            skip_to_line(batch, lines.number + 1);
    }
}

static enum exit_code run_batch(struct session *session, const mtb_question *question,
                                bool has_games, print_fn *print, char **texts, int count)
{
    struct batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return session_fail(session, FAIL_MEMORY(&session->error));
    batch->session = session;
    batch->question = question;
    batch->has_games = has_games;
    batch->print = print;
    for (int i = 0; i < count && !batch->stopped; i++) {
        if (strcmp(texts[i], "-") != 0) {
            ask(batch, (struct line){texts[i], strlen(texts[i])}, MTB_OK,
                (struct origin){0, count > 1 ? i + 1 : 0});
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

enum exit_code answer_each(struct session *session, const mtb_question *question, print_fn *print)
{
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    return run_batch(session, question, false, print, session->args.operands,
                     session->args.operand_count);
}

enum exit_code answer_games(struct session *session, print_fn *print)
{
    char game[MAX_LINE_BYTES + 1];
    if (!join_operands(session, game, sizeof game))
        return session_fail(session,
                            FAIL(&session->error, MTB_BAD_INPUT,
                                 "the game is too long: the limit is %d bytes", MAX_LINE_BYTES));
    return run_batch(session, NULL, true, print, (char *[]){game}, 1);
}
