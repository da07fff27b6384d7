/* `mtb moves`. */
#include "base/clock.h"
#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/call.h"
#include "query/cli/matrix/chart.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

enum {
    /* As text, each move gets its final scores only where they take no time to speak of. */
    SCORED_CELLS = 12,
    SCORED_EMPTIES = 9,
    /* Without them, the list adds little to the chart, and stops after this many margins. */
    LISTED_MARGINS = 4,
};

static mtb_status find_moves(struct session *session, mtb_result *result, mtb_answer *moves,
                             bool scored)
{
    mtb_prober *prober = session->prober;
    const mtb_position *position = result->position;
    begin_call(session, position, scored ? "margins and scores" : "moves");
    mtb_status status = has_option(session, OPT_WINNER_ONLY)
                            ? mtb_move_winners(prober, position, result->handicap, &result->answer,
                                               moves, &result->move_count)
                            : mtb_moves(prober, position, scored ? 0 : MTB_MARGIN_ONLY,
                                        &result->answer, moves, &result->move_count);
    return end_call(session, result, status, scored);
}

/* Of the position alone, in the time that is left. */
static void add_scores(struct session *session, mtb_result *result)
{
    const double instant = 1e-9; /* 0 would mean no limit */
    double limit = session->time_limit, left = session->meter.started + limit - clock_seconds();
    mtb_answer best;
    mtb_prober_set_time_limit(session->prober, limit == 0 ? 0 : left > instant ? left : instant);
    if (end_call(session, result, mtb_best(session->prober, result->position, 0, &best), true) ==
        MTB_OK)
        result->answer = best;
    mtb_prober_set_time_limit(session->prober, limit);
}

static bool answer_as_json(struct session *session, mtb_result *result)
{
    mtb_answer moves[MTB_MAX_MOVES];
    bool winner_only = has_option(session, OPT_WINNER_ONLY);
    mtb_status status = find_moves(session, result, moves, !winner_only && !session_flags(session));
    if (status == MTB_OK)
        put_json_score(0, result, terms_of(session, result));
    else
        put_json_failure(0, result);
    if (status == MTB_OK || status == MTB_TIME_LIMIT)
        put_json_moves(moves, result->move_count, terms_of(session, result));
    puts("}");
    return true;
}

static bool answer_with_winners(struct session *session, mtb_result *result)
{
    mtb_answer moves[MTB_MAX_MOVES];
    mtb_status status = find_moves(session, result, moves, false);
    if (status != MTB_OK && status != MTB_TIME_LIMIT)
        return false;
    draw_board(result->position, NULL);
    list_winners(result->position, moves, result->move_count);
    if (status == MTB_OK)
        put_verdict(result->position, &result->answer, terms_of(session, result));
    return status == MTB_OK;
}

/* The chart comes as soon as the moves are known, and the verdict last, where it stays in view. */
static bool answer_with_margins(struct session *session, mtb_result *result)
{
    mtb_answer moves[MTB_MAX_MOVES];
    const mtb_position *position = result->position;
    int cells = position->board.rows * position->board.cols;
    bool scored = !session_flags(session);
    bool each_scored =
        scored && (cells <= SCORED_CELLS || cells - mtb_ply(position) <= SCORED_EMPTIES);
    mtb_status status = find_moves(session, result, moves, each_scored);
    size_t count = drop_twins(position, moves, result->move_count);
    if (status == MTB_TIME_LIMIT && count > 0)
        list_moves(moves, count, count, result->handicap, "the moves done so far");
    if (status != MTB_OK)
        return false;
    draw_moves(position, moves, count, result->handicap);
    putchar('\n');
    if (count > 0)
        list_moves(moves, count, each_scored ? count : LISTED_MARGINS, result->handicap,
                   "moves, best first");
    if (scored && !each_scored)
        add_scores(session, result);
    put_verdict(position, &result->answer, terms_of(session, result));
    return result->status == MTB_OK;
}

enum exit_code command_moves(struct session *session)
{
    return answer_boards(session, has_option(session, OPT_JSON)          ? answer_as_json
                                  : has_option(session, OPT_WINNER_ONLY) ? answer_with_winners
                                                                         : answer_with_margins);
}
