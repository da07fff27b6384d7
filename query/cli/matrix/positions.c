/* The commands that take positions: score, best, moves, line and canon. */
#include <inttypes.h>

#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/draw.h"

/* The side to move, or NULL on a full board. */
static const char *side_to_move(const mtb_position *position)
{
    int ply = mtb_ply(position);
    return ply == position->board.rows * position->board.cols ? NULL : ply % 2 ? "second" : "first";
}

static void put_json_score(const struct question *question, const mtb_answer *answer)
{
    char text[MTB_POSITION_TEXT];
    const char *side = side_to_move(&question->position), *quote = side ? "\"" : "";
    put_json_start(question);
    printf("\"position\":\"%s\",\"ply\":%d,\"to_move\":%s%s%s,\"margin\":%" PRId32
           ",\"winner\":\"%s\",\"source\":\"%s\"",
           mtb_format_position(&question->position, text), mtb_ply(&question->position), quote,
           side ? side : "null", quote, answer->margin,
           answer->margin > 0   ? "first"
           : answer->margin < 0 ? "second"
                                : "draw",
           answer->source == MTB_FROM_TABLE ? "table" : "search");
}

/* Leaves the object open. */
static void put_json_move(mtb_move move)
{
    printf("{\"row\":%d,\"col\":%d,\"number\":%d", move.row, move.col, move.number);
}

static void put_json_scores(const mtb_answer *answer)
{
    if (answer->first_score == MTB_NO_SCORE)
        fputs(",\"first_score\":null,\"second_score\":null", stdout);
    else
        printf(",\"first_score\":%" PRId32 ",\"second_score\":%" PRId32, answer->first_score,
               answer->second_score);
}

static void put_json_best(const struct question *question, const mtb_answer *answer)
{
    mtb_position next = question->position;
    char text[MTB_POSITION_TEXT];
    put_json_score(question, answer);
    fputs(",\"move\":", stdout);
    if (mtb_play(&next, answer->move, NULL) == MTB_OK) {
        put_json_move(answer->move);
        printf("},\"next_position\":\"%s\"", mtb_format_position(&next, text));
    } else {
        fputs("null,\"next_position\":null", stdout);
    }
    put_json_scores(answer);
}

static void put_tsv(const struct question *question, const mtb_answer *answer)
{
    char text[MTB_POSITION_TEXT];
    struct number_text move = move_text(answer->move);
    put_tsv_start(question);
    printf("ok\t%s\t%" PRId32 "\t%s\t", mtb_format_position(&question->position, text),
           answer->margin, answer->move.number ? move.text : "NA");
    if (answer->first_score == MTB_NO_SCORE)
        puts("NA\tNA");
    else
        printf("%" PRId32 "\t%" PRId32 "\n", answer->first_score, answer->second_score);
}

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

static mtb_status answer_score(struct session *session, const struct question *question)
{
    mtb_answer answer;
    mtb_status status =
        session_check(session, mtb_margin(session->prober, &question->position, &answer));
    if (status != MTB_OK)
        return status;
    if (has_option(session, OPT_JSON)) {
        put_json_score(question, &answer);
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(question, &answer);
    } else {
        put_number_line(answer.margin);
    }
    return MTB_OK;
}

static mtb_status answer_best(struct session *session, const struct question *question)
{
    mtb_answer answer;
    mtb_status status = session_check(
        session, mtb_best(session->prober, &question->position, answer_flags(session), &answer));
    if (status != MTB_OK)
        return status;
    if (has_option(session, OPT_JSON)) {
        put_json_best(question, &answer);
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(question, &answer);
    } else {
        struct number_text move = move_text(answer.move);
        printf("%s: ", answer.move.number ? move.text : "game over");
        put_outcome(&answer);
        putchar('\n');
    }
    return MTB_OK;
}

static void put_verdict(const mtb_position *position, const mtb_answer *answer)
{
    const char *side = side_to_move(position);
    if (side)
        printf("The %s player moves. With best play: ", side);
    else
        fputs("The game is over: ", stdout);
    put_outcome(answer);
    puts(".\n");
}

static mtb_status answer_moves(struct session *session, const struct question *question)
{
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    mtb_status status =
        session_check(session, mtb_moves(session->prober, &question->position,
                                         answer_flags(session), &answer, moves, &count));
    if (status != MTB_OK)
        return status;
    if (has_option(session, OPT_JSON)) {
        put_json_score(question, &answer);
        fputs(",\"moves\":[", stdout);
        for (size_t i = 0; i < count; i++) {
            put_json_move(moves[i].move);
            printf(",\"margin\":%" PRId32, moves[i].margin);
            put_json_scores(&moves[i]);
            fputs(i + 1 < count ? "}," : "}", stdout);
        }
        puts("]}");
        return MTB_OK;
    }
    put_verdict(&question->position, &answer);
    if (count == 0) {
        draw_board(&question->position);
        return MTB_OK;
    }
    draw_moves(&question->position, moves, count);
    printf("\n margin %s moves, best first",
           answer.first_score == MTB_NO_SCORE ? "" : "  final scores ");
    list_moves(moves, count);
    return MTB_OK;
}

static mtb_status answer_line(struct session *session, const struct question *question)
{
    mtb_answer answer;
    mtb_move line[MTB_MAX_CELLS];
    size_t count;
    mtb_status status =
        session_check(session, mtb_line(session->prober, &question->position, answer_flags(session),
                                        &answer, line, &count));
    if (status != MTB_OK)
        return status;
    if (has_option(session, OPT_JSON)) {
        put_json_best(question, &answer);
        fputs(",\"line\":[", stdout);
        for (size_t i = 0; i < count; i++) {
            put_json_move(line[i]);
            fputs(i + 1 < count ? "}," : "}", stdout);
        }
        puts("]}");
        return MTB_OK;
    }
    mtb_position position = question->position;
    put_verdict(&position, &answer);
    for (size_t i = 0; i < count && status == MTB_OK; i++) {
        printf("%3d. %-6s  %s\n%s", mtb_ply(&position) + 1, side_to_move(&position),
               move_text(line[i]).text, i + 1 < count ? "" : "\n");
        status = mtb_play(&position, line[i], &session->error);
    }
    draw_board(&position);
    return status;
}

static mtb_status answer_canon(struct session *session, const struct question *question)
{
    mtb_position canonical;
    uint64_t index;
    char text[MTB_POSITION_TEXT], canonical_text[MTB_POSITION_TEXT];
    mtb_status status = mtb_canonical(&question->position, &canonical, &index, &session->error);
    if (status != MTB_OK)
        return status;
    mtb_format_position(&canonical, canonical_text);
    if (has_option(session, OPT_JSON)) {
        put_json_start(question);
        printf("\"position\":\"%s\",\"canonical\":\"%s\",\"ply\":%d,\"index\":%" PRIu64 "}\n",
               mtb_format_position(&question->position, text), canonical_text, mtb_ply(&canonical),
               index);
    } else {
        puts(canonical_text);
    }
    return MTB_OK;
}

enum exit_code command_score(struct session *session)
{
    return answer_each(session, answer_score);
}

enum exit_code command_best(struct session *session)
{
    return answer_each(session, answer_best);
}

enum exit_code command_moves(struct session *session)
{
    return answer_one(session, answer_moves);
}

enum exit_code command_line(struct session *session)
{
    return answer_one(session, answer_line);
}

enum exit_code command_canon(struct session *session)
{
    return answer_each(session, answer_canon);
}
