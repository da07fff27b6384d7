#include "query/cli/matrix/boards.h"

#include <inttypes.h>
#include <string.h>

#include "query/cli/lines.h"
#include "query/cli/matrix/fields.h"

bool ends_batch(enum exit_code code)
{
    return code == EXIT_DAMAGED || code == EXIT_IO;
}

/* In a batch an error takes the place of an answer, so that lines stay in step. A row of TSV has
 * no room for its message. */
enum exit_code report_at(struct session *session, struct origin origin, const mtb_result *failure)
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
    if (*place && !has_option(session, OPT_TSV)) {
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

bool join_operands(const struct session *session, char *text, size_t size)
{
    size_t length = 0;
    char **operands = session->args.operands;
    const char *gap = " ";
    for (int i = 0; i < session->args.operand_count; i++)
        gap = strchr(operands[i], '#') ? "\n" : gap;
    for (int i = 0; i < session->args.operand_count && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, "%s%s", i ? gap : "", operands[i]);
    return length < size;
}

bool lacks_quotes(struct session *session)
{
    const struct arguments *args = &session->args;
    const mtb_board *board = session_board(session);
    mtb_position position;
    if (args->operand_count < 2 || strcmp(args->operands[0], "-") == 0)
        return false;
    char joined[256];
    if (!join_operands(session, joined, sizeof joined) ||
        mtb_parse_position(joined, strlen(joined), board, &position, NULL) != MTB_OK)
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

static mtb_status read_operand(struct session *session, int operand, mtb_position *position,
                               int32_t *handicap)
{
    struct line text = {session->args.operands[operand], strlen(session->args.operands[operand])};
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
    return session_points(session, &(mtb_position){position->board}, handicap);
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
        result.status = read_operand(session, i, &position, &result.handicap);
        if (result.status != MTB_OK || !answer(session, &result))
            (void)report_at(session, (struct origin){0, count > 1 ? i + 1 : 0}, &result);
        code = exit_code_of(result.status);
        worst = worse_exit(worst, code);
    }
    return worst;
}

enum exit_code read_single_position(struct session *session, mtb_position *position,
                                    int32_t *handicap)
{
    if (lacks_quotes(session))
        return session_fail(session, MTB_BAD_INPUT);
    if (session->args.operand_count > 1)
        return session_misuse(session, "give one position, in quotes if it has spaces");
    mtb_status status = read_operand(session, 0, position, handicap);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}

mtb_status read_board_and_ply(struct session *session, mtb_board *board, int *ply)
{
    int64_t number;
    TRY(mtb_parse_board(session->args.operands[0], board, &session->error));
    if (integer_fault(session->args.operands[1], 0, (int64_t)board->rows * board->cols, &number))
        return FAIL(&session->error, MTB_BAD_INPUT, "a %dx%d board has plies 0 to %d, not '%.40s'",
                    board->rows, board->cols, board->rows * board->cols, session->args.operands[1]);
    *ply = (int)number;
    return MTB_OK;
}

mtb_status read_count(struct session *session, const char *things, int64_t most, uint64_t *count)
{
    int64_t number;
    const char *text = session->args.operands[2], *fault = integer_fault(text, 0, most, &number);
    *count = (uint64_t)number;
    return fault ? FAIL(&session->error, MTB_BAD_INPUT,
                        "a count of %s is from 0 to %" PRId64 ": '%.40s' %s", things, most, text,
                        fault)
                 : MTB_OK;
}
