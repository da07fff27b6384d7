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
    return mtb_ply(&review->final_position) - review->count + index + 1;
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
        int32_t margin = i < 0 ? review->margin : review->moves[i].margin;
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
    return index > 0 ? review->moves[index - 1].winner : review->winner;
}

static void put_moves(const mtb_review *review)
{
    struct scale scale = scale_of(review);
    printf("%*s  %*s|first\n%-21s", 21 + scale.margin_width, "margin", BAR_WIDTH, "second",
           "     start");
    put_margin_and_bar(review->margin, scale);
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
           side_to_move(&review->final_position) ? "So far, the game was decided"
                                                 : "The game was decided",
           number_of_move(review, review->decisive), side_name(move->first_moves),
           outcome_for(move, winner_before(review, review->decisive)),
           outcome_for(move, move->winner));
}

void put_review(const mtb_review *review)
{
    put_moves(review);
    if (review->handicap)
        printf("The bars count a handicap of %" PRId32 ", and the margins do not.\n",
               review->handicap);
    put_side(review, true);
    put_side(review, false);
    put_decision(review);
}

static void put_json_review(uint64_t input_line, const mtb_position *start,
                            const mtb_review *review)
{
    char text[MTB_POSITION_TEXT];
    put_json_start(input_line);
    printf("\"position\":\"%s\",\"margin\":%" PRId32 ",\"winner\":\"%s\",\"moves\":[",
           mtb_format_position(start, text), review->margin, name_of_winner(review->winner));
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
    printf("],\"first_loss\":%" PRId64 ",\"second_loss\":%" PRId64 ",\"final_position\":\"%s\"}\n",
           review->first_loss, review->second_loss,
           mtb_format_position(&review->final_position, text));
}

static void print_review(struct session *session, uint64_t input_line, const mtb_result *result)
{
    const mtb_review *review = result->review;
    if (has_option(session, OPT_JSON))
        put_json_review(input_line, result->position, review);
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
