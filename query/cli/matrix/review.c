/* `mtb review`. */
#include "query/cli/matrix/review.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/fields.h"

enum {
    BAR_WIDTH = 8 /* on each side of even */
};

static const char *side_name(bool first)
{
    return first ? "first" : "second";
}

static const char *name_of_winner(int winner)
{
    return winner_name(winner, (struct terms){0});
}

/* As a board counts them, so a game that starts after two moves starts with move 3. */
static int number_of_move(const mtb_review *review, int index)
{
    return mtb_ply(&review->start_position) + index + 1;
}

/* The widest margin, and the greatest lead under the handicap, which has the longest bar. */
struct scale {
    int32_t handicap;
    int margin_width;
    uint64_t most;
};

static struct scale scale_of(const mtb_review *review)
{
    struct scale scale = {review->handicap, sizeof "margin" - 1, 1};
    for (int i = -1; i < review->count; i++) {
        int32_t margin = i < 0 ? review->start_margin : review->moves[i].margin;
        scale.margin_width = (int)larger(scale.margin_width, digits_of(margin) + 1);
        scale.most = larger(scale.most, llabs((int64_t)margin - review->handicap));
    }
    return scale;
}

/* Returns how far the bar ends short of the widest. */
static int put_margin_and_bar(int32_t margin, struct scale scale)
{
    static const char FULL[] = "########";
    int64_t lead = (int64_t)margin - scale.handicap;
    int length = (int)divide_up(llabs(lead) * BAR_WIDTH, scale.most), right = lead > 0 ? length : 0;
    put_margin(margin, scale.handicap, scale.margin_width);
    set_style(winner_style(lead));
    printf("  %*.*s|%.*s", BAR_WIDTH, length - right, FULL, right, FULL);
    set_style("0");
    return BAR_WIDTH - right;
}

/* "win", "draw" or "loss", for the side that made the move. */
static const char *outcome_for(const mtb_reviewed_move *move, int winner)
{
    return winner == 0 ? "draw" : (winner > 0) == move->first_moves ? "win" : "loss";
}

static int winner_before(const mtb_review *review, int index)
{
    return index > 0 ? review->moves[index - 1].winner : review->start_winner;
}

static void put_moves(const mtb_review *review)
{
    struct scale scale = scale_of(review);
    printf("%*s  %*s|first\n%-21s", 21 + scale.margin_width, "margin", BAR_WIDTH, "second",
           "     start");
    put_margin_and_bar(review->start_margin, scale);
    for (int i = 0; i < review->count; i++) {
        const mtb_reviewed_move *move = &review->moves[i];
        printf("\n%3d. %-7s%-9s", number_of_move(review, i), side_name(move->first_moves),
               move_text(move->move).text);
        int gap = put_margin_and_bar(move->margin, scale);
        if (move->loss == 0)
            continue;
        printf("%*s %s lost %" PRId32, gap, "", move->blunder ? "??" : "  ", move->loss);
        if (move->blunder)
            printf(" and the %s", outcome_for(move, winner_before(review, i)));
        printf("; best was %s", move_text(move->best).text);
    }
    puts("\n");
}

static void put_side(const mtb_review *review, bool first)
{
    int made = 0, perfect = 0;
    for (const mtb_reviewed_move *move = review->moves; move < review->moves + review->count;
         move++) {
        made += move->first_moves == first;
        perfect += move->first_moves == first && move->loss == 0;
    }
    printf("The %s player lost %" PRId64 " in all, with %d of %d move%s perfect.\n",
           side_name(first), first ? review->first_loss : review->second_loss, perfect, made,
           made == 1 ? "" : "s");
}

static void put_decision(const mtb_review *review)
{
    if (review->decisive < 0) {
        if (review->winner == 0)
            puts("The game was a draw from the start, and no move changed that.");
        else
            printf("The %s player was lost from the start, and no move changed that.\n",
                   side_name(review->winner < 0));
        return;
    }
    const mtb_reviewed_move *move = &review->moves[review->decisive];
    printf("%s at move %d, where the %s player turned a %s into a %s.\n",
           review->finished ? "The game was decided" : "So far, the game was decided",
           review->decided_at, side_name(move->first_moves),
           outcome_for(move, winner_before(review, review->decisive)),
           outcome_for(move, move->winner));
}

void put_review(const mtb_review *review)
{
    put_moves(review);
    if (review->handicap) {
        fputs("The bars count the ", stdout);
        put_handicap(review->handicap);
        puts(", and the margins do not.");
    }
    if (review->finished)
        put_verdict(&review->final_position,
                    &(mtb_answer){review->margin, review->first_score, review->second_score},
                    (struct terms){review->handicap});
    put_side(review, true);
    put_side(review, false);
    put_decision(review);
}

/* A field, after a comma. */
static void put_json_number(const char *name, bool exists, int64_t number)
{
    printf(exists ? ",\"%s\":%" PRId64 : ",\"%s\":null", name, number);
}

static void put_json_reviewed_moves(const mtb_review *review)
{
    fputs(",\"moves\":[", stdout);
    for (const mtb_reviewed_move *move = review->moves; move < review->moves + review->count;
         move++) {
        fputs(move > review->moves ? "," : "", stdout);
        put_json_move(move->move);
        printf(",\"side\":\"%s\",\"margin\":%" PRId32 ",\"winner\":\"%s\",\"loss\":%" PRId32
               ",\"best\":",
               side_name(move->first_moves), move->margin, name_of_winner(move->winner),
               move->loss);
        if (move->loss)
            put_json_move(move->best);
        printf("%s,\"blunder\":%s}", move->loss ? "}" : "null", move->blunder ? "true" : "false");
    }
    putchar(']');
}

static void put_json_review(uint64_t input_line, const mtb_review *review)
{
    char start[MTB_POSITION_TEXT], end[MTB_POSITION_TEXT];
    put_json_start(input_line);
    printf("\"winner\":\"%s\",\"margin\":%" PRId32 ",\"finished\":%s",
           name_of_winner(review->winner), review->margin, review->finished ? "true" : "false");
    put_json_number("first_score", review->finished, review->first_score);
    put_json_number("second_score", review->finished, review->second_score);
    printf(",\"start_position\":\"%s\",\"start_winner\":\"%s\",\"start_margin\":%" PRId32
           ",\"final_position\":\"%s\"",
           mtb_format_position(&review->start_position, start),
           name_of_winner(review->start_winner), review->start_margin,
           mtb_format_position(&review->final_position, end));
    put_json_reviewed_moves(review);
    put_json_number("first_loss", true, review->first_loss);
    put_json_number("second_loss", true, review->second_loss);
    put_json_number("handicap", true, review->handicap);
    put_json_number("decided_at", review->decided_at, review->decided_at);
    printf(",\"record\":\"%s\"}\n", review->record);
}

static void put_tsv_review(uint64_t input_line, const mtb_result *result)
{
    const mtb_review *review = result->review;
    put_tsv_start(input_line, result->status);
    if (result->status != MTB_OK) {
        puts("NA\tNA\tNA\tNA\tNA\tNA\tNA\tNA");
        return;
    }
    printf("%s\t%" PRId32 "\t%s\t%" PRId64 "\t%" PRId64 "\t", name_of_winner(review->winner),
           review->margin, review->finished ? "finished" : "unfinished", review->first_loss,
           review->second_loss);
    if (review->decisive < 0)
        puts("NA\tNA\tNA");
    else
        printf("%d\t%s\t%s\n", review->decided_at,
               move_text(review->moves[review->decisive].move).text,
               move_text(review->moves[review->decisive].best).text);
}

static void print_review(struct session *session, uint64_t input_line, const mtb_result *result)
{
    const mtb_review *review = result->review;
    if (has_option(session, OPT_JSON))
        put_json_review(input_line, review);
    else if (has_option(session, OPT_TSV))
        put_tsv_review(input_line, result);
    else if (!input_line)
        put_review(review);
    else
        printf("%" PRId64 "\t%" PRId64 "\t%s\n", review->first_loss, review->second_loss,
               review->decisive < 0 ? "NA" : move_text(review->moves[review->decisive].move).text);
}

enum exit_code command_review(struct session *session)
{
    return answer_games(session, print_review);
}
