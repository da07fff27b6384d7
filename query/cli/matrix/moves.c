/* `mtb moves`. */
#include "format/base/clock.h"
#include "query/cli/matrix/ask.h"
#include "query/cli/matrix/batch.h"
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
    begin_call(session, result->position, scored ? "margins and scores" : "moves");
    mtb_status status = mtb_moves(session->prober, result->position, scored ? 0 : MTB_MARGIN_ONLY,
                                  &result->answer, moves, &result->move_count);
    return end_call(session, result, status, scored);
}

/* Of the position alone, in the time that is left. */
static void add_scores(struct session *session, mtb_result *result)
{
    const double instant = 1e-9; /* 0 would mean no limit */
    double limit = session->args.time_limit,
           left = session->meter.started + limit - clock_seconds();
    mtb_answer best;
    mtb_prober_set_time_limit(session->prober, limit == 0 ? 0 : left > instant ? left : instant);
    if (end_call(session, result, mtb_best(session->prober, result->position, 0, &best), true) ==
        MTB_OK)
        result->answer = best;
    mtb_prober_set_time_limit(session->prober, limit);
}

static enum exit_code answer_as_json(struct session *session, const mtb_position *position)
{
    mtb_answer moves[MTB_MAX_MOVES];
    mtb_result result = {.position = position};
    mtb_status status = find_moves(session, &result, moves, !session_flags(session));
    (status == MTB_OK ? put_json_score : put_json_failure)(0, &result);
    if (status == MTB_OK || status == MTB_TIME_LIMIT)
        put_json_moves(moves, result.move_count);
    puts("}");
    return exit_code_of(status);
}

/* The chart comes as soon as the moves are known, and the verdict last, where it stays in view. */
static enum exit_code answer_as_text(struct session *session, const mtb_position *position)
{
    mtb_answer moves[MTB_MAX_MOVES];
    mtb_result result = {.position = position};
    int cells = position->board.rows * position->board.cols;
    bool scored = !session_flags(session);
    bool each_scored =
        scored && (cells <= SCORED_CELLS || cells - mtb_ply(position) <= SCORED_EMPTIES);
    mtb_status status = find_moves(session, &result, moves, each_scored);
    size_t count = drop_twins(position, moves, result.move_count);
    if (status == MTB_TIME_LIMIT && count > 0)
        list_moves(moves, count, count, "the moves done so far");
    if (status != MTB_OK)
        return report_result(session, &result);
    draw_moves(position, moves, count);
    putchar('\n');
    if (count > 0)
        list_moves(moves, count, each_scored ? count : LISTED_MARGINS, "moves, best first");
    fflush(stdout);
    if (scored && !each_scored)
        add_scores(session, &result);
    put_verdict(position, &result.answer);
    return result.status == MTB_OK ? EXIT_DONE : report_result(session, &result);
}

enum exit_code command_moves(struct session *session)
{
    mtb_position position;
    enum exit_code code = read_only_position(session, &position);
    if (code != EXIT_DONE)
        return code;
    return (has_option(session, OPT_JSON) ? answer_as_json : answer_as_text)(session, &position);
}
