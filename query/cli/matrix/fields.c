#include "query/cli/matrix/fields.h"

#include <inttypes.h>

void put_json_start(uint64_t input_line)
{
    putchar('{');
    if (input_line)
        printf("\"input_line\":%" PRIu64 ",", input_line);
}

static void put_json_margin(int32_t margin, bool winner_only)
{
    printf(winner_only ? ",\"margin\":null" : ",\"margin\":%" PRId32, margin);
}

void put_json_score(uint64_t input_line, const mtb_result *result, struct terms terms)
{
    const mtb_answer *answer = &result->answer;
    char text[MTB_POSITION_TEXT];
    const char *side = side_to_move(result->position), *quote = side ? "\"" : "";
    put_json_start(input_line);
    printf("\"position\":\"%s\",\"ply\":%d,\"to_move\":%s%s%s",
           mtb_format_position(result->position, text), mtb_ply(result->position), quote,
           side ? side : "null", quote);
    put_json_margin(answer->margin, terms.winner_only);
    printf(",\"winner\":\"%s\",\"source\":\"%s\"", winner_name(answer->margin, terms),
           answer->source == MTB_FROM_TABLE ? "table" : "search");
}

void put_json_move(mtb_move move)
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

void put_json_best(uint64_t input_line, const mtb_result *result, struct terms terms)
{
    const mtb_answer *answer = &result->answer;
    mtb_position next = *result->position;
    char text[MTB_POSITION_TEXT];
    put_json_score(input_line, result, terms);
    fputs(",\"move\":", stdout);
    if (mtb_play(&next, answer->move, NULL) == MTB_OK) {
        put_json_move(answer->move);
        printf("},\"next_position\":\"%s\"", mtb_format_position(&next, text));
    } else {
        fputs("null,\"next_position\":null", stdout);
    }
    put_json_scores(answer);
}

void put_json_failure(uint64_t input_line, const mtb_result *result)
{
    put_json_start(input_line);
    put_json_error(result->message, mtb_status_name(result->status));
    if (result->status != MTB_TIME_LIMIT)
        return;
    if (result->progress && result->progress->upper != MTB_NO_BOUND)
        printf(",\"lower_bound\":%" PRId32 ",\"upper_bound\":%" PRId32, result->progress->lower,
               result->progress->upper);
    else
        fputs(",\"lower_bound\":null,\"upper_bound\":null", stdout);
}

void put_json_moves(const mtb_answer *moves, size_t count, struct terms terms)
{
    fputs(",\"moves\":[", stdout);
    for (size_t i = 0; i < count; i++) {
        put_json_move(moves[i].move);
        put_json_margin(moves[i].margin, terms.winner_only);
        if (terms.winner_only)
            printf(",\"winner\":\"%s\"", winner_name(moves[i].margin, terms));
        put_json_scores(&moves[i]);
        fputs(i + 1 < count ? "}," : "}", stdout);
    }
    putchar(']');
}

void put_tsv_start(uint64_t input_line, mtb_status status)
{
    if (input_line)
        printf("%" PRIu64 "\t%s\t", input_line, mtb_status_name(status));
    else
        printf("NA\t%s\t", mtb_status_name(status));
}

void put_tsv(uint64_t input_line, const mtb_result *result, struct terms terms)
{
    const mtb_answer *answer = &result->answer;
    char text[MTB_POSITION_TEXT];
    put_tsv_start(input_line, result->status);
    mtb_format_position(result->position, text);
    printf("%s\t", *text ? text : "NA");
    if (terms.winner_only || result->status != MTB_OK) {
        const char *winner = result->status == MTB_OK ? winner_name(answer->margin, terms) : "NA";
        printf(terms.winner_only ? "NA\tNA\tNA\tNA\t%s\n" : "NA\tNA\tNA\tNA\n", winner);
        return;
    }
    struct number_text move = move_text(answer->move);
    printf("%" PRId32 "\t%s\t", answer->margin, answer->move.number ? move.text : "NA");
    if (answer->first_score == MTB_NO_SCORE)
        puts("NA\tNA");
    else
        printf("%" PRId32 "\t%" PRId32 "\n", answer->first_score, answer->second_score);
}
