/* The commands that give one answer for a position: score, best, canon and line. */
#include <inttypes.h>

#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/call.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

/* printf would cost as much as the probe. */
static void put_number_line(int32_t number)
{
    char digits[12], *end = digits + sizeof digits, *at = end;
    uint32_t left = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    *--at = '\n';
    do
        *--at = (char)('0' + left % 10);
    while (left /= 10);
    at[-1] = '-';
    for (at -= number < 0; at < end; at++)
        putchar_unlocked(*at);
}

static void print_score(struct session *session, uint64_t input_line, const mtb_result *result)
{
    if (has_option(session, OPT_JSON)) {
        put_json_score(input_line, result, terms_of(session, result));
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(input_line, result, terms_of(session, result));
    } else if (has_option(session, OPT_WINNER_ONLY)) {
        puts(winner_name(result->answer.margin, terms_of(session, result)));
    } else {
        put_number_line(result->answer.margin);
    }
}

enum exit_code command_score(struct session *session)
{
    if (has_option(session, OPT_HANDICAP) && !has_option(session, OPT_WINNER_ONLY) &&
        !has_option(session, OPT_JSON))
        return session_misuse(session, "a handicap changes no margin, so score takes --handicap "
                                       "only with --winner-only or --json");
    mtb_question question = has_option(session, OPT_WINNER_ONLY) ? MTB_ASK_WINNER : MTB_ASK_MARGIN;
    return answer_each(session, &question, print_score);
}

static void print_best(struct session *session, uint64_t input_line, const mtb_result *result)
{
    if (has_option(session, OPT_JSON)) {
        put_json_best(input_line, result, terms_of(session, result));
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(input_line, result, terms_of(session, result));
    } else {
        struct number_text move = move_text(result->answer.move);
        printf("%s: ", result->answer.move.number ? move.text : "game over");
        put_outcome(&result->answer, terms_of(session, result));
        putchar('\n');
    }
}

enum exit_code command_best(struct session *session)
{
    if (has_option(session, OPT_HANDICAP) && has_option(session, OPT_TSV))
        return session_misuse(session, "best --tsv names no winner, so it takes no --handicap");
    mtb_question question = session_flags(session) ? MTB_ASK_BEST_MARGIN : MTB_ASK_BEST;
    return answer_each(session, &question, print_best);
}

static void put_json_order(const char *name, const uint8_t *lines, int count)
{
    printf(",\"%s\":[", name);
    for (int i = 0; i < count; i++)
        printf("%d%c", lines[i], i + 1 < count ? ',' : ']');
}

static void print_canon(struct session *session, uint64_t input_line, const mtb_result *result)
{
    mtb_position canonical;
    uint64_t index = 0;
    char text[MTB_POSITION_TEXT], canonical_text[MTB_POSITION_TEXT];
    bool json = has_option(session, OPT_JSON);
    /* It was parsed, so it is legal. */
    (void)mtb_canonical(result->position, &canonical, json ? &index : NULL, NULL);
    mtb_format_position(&canonical, canonical_text);
    if (json) {
        put_json_start(input_line);
        printf("\"position\":\"%s\",\"canonical\":\"%s\",\"ply\":%d,\"index\":%" PRIu64,
               mtb_format_position(result->position, text), canonical_text, mtb_ply(&canonical),
               index);
        uint8_t rows[MTB_MAX_SIDE], cols[MTB_MAX_SIDE];
        (void)mtb_canonical_order(result->position, rows, cols, NULL);
        put_json_order("rows", rows, canonical.board.rows);
        put_json_order("cols", cols, canonical.board.cols);
        puts("}");
    } else {
        puts(canonical_text);
    }
}

enum exit_code command_canon(struct session *session)
{
    return answer_each(session, NULL, print_canon);
}

static void put_json_line(const mtb_result *result, const mtb_move *line, size_t count,
                          struct terms terms)
{
    put_json_best(0, result, terms);
    fputs(",\"line\":[", stdout);
    for (size_t i = 0; i < count; i++) {
        put_json_move(line[i]);
        fputs(i + 1 < count ? "}," : "}", stdout);
    }
    puts("]}");
}

static void put_text_line(const mtb_result *result, const mtb_move *line, size_t count,
                          struct terms terms)
{
    mtb_position position = *result->position;
    put_verdict(&position, &result->answer, terms);
    putchar('\n');
    for (size_t i = 0; i < count; i++) {
        printf("%3d. %-6s  %s\n%s", mtb_ply(&position) + 1, side_to_move(&position),
               move_text(line[i]).text, i + 1 < count ? "" : "\n");
        (void)mtb_play(&position, line[i], NULL); /* the library's moves are legal */
    }
    draw_board(&position, NULL);
}

enum exit_code command_line(struct session *session)
{
    mtb_position position;
    mtb_result result = {.position = &position};
    enum exit_code code = read_single_position(session, &position, &result.handicap);
    if (code != EXIT_DONE)
        return code;
    mtb_move line[MTB_MAX_CELLS];
    size_t count;
    unsigned flags = session_flags(session);
    begin_call(session, &position, NULL);
    mtb_status status = mtb_line(session->prober, &position, flags, &result.answer, line, &count);
    if (end_call(session, &result, status, !flags) != MTB_OK)
        return report_at(session, (struct origin){0}, &result);
    (has_option(session, OPT_JSON) ? put_json_line : put_text_line)(&result, line, count,
                                                                    terms_of(session, &result));
    return EXIT_DONE;
}
