/* `mtb moves`. */
#include <stdlib.h>

#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/chart.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"
#include "query/cli/matrix/sheet.h"

enum {
    /* As text, each move gets its final scores only where they take no time to speak of. */
    SCORED_CELLS = 12,
    SCORED_EMPTIES = 9,
    /* Without them, the list adds little to the chart, and stops after this many margins. */
    LISTED_MARGINS = 4,
};

static enum exit_code answer_as_json(struct session *session, struct sheet *sheet,
                                     const mtb_position *position)
{
    mtb_answer moves[MTB_MAX_MOVES];
    const struct task *failure = sheet_find_margins(sheet, &session->crew, position);
    if (!failure && !has_option(session, OPT_MARGIN_ONLY))
        failure = sheet_find_scores(sheet, &session->crew, true);
    if (failure)
        put_json_failure(0, failure);
    else
        put_json_score(0, &sheet->tasks[0]);
    if (!failure || failure->status == MTB_TIME_LIMIT)
        put_json_moves(moves, sheet_moves(sheet, true, moves));
    puts("}");
    return failure ? exit_code_of(failure->status) : EXIT_DONE;
}

/* The chart comes as soon as the margins are known, and the verdict last, where it stays in view.
 */
static enum exit_code answer_as_text(struct session *session, struct sheet *sheet,
                                     const mtb_position *position)
{
    mtb_answer moves[MTB_MAX_MOVES];
    const struct task *failure = sheet_find_margins(sheet, &session->crew, position);
    size_t count = sheet_moves(sheet, false, moves);
    if (failure) {
        if (failure->status == MTB_TIME_LIMIT && count > 0)
            list_moves(moves, count, count, "the moves done so far");
        return report_task(session, failure);
    }
    draw_moves(position, moves, count);
    int cells = position->board.rows * position->board.cols;
    bool scored = !has_option(session, OPT_MARGIN_ONLY);
    bool each_scored =
        scored && (cells <= SCORED_CELLS || cells - mtb_ply(position) <= SCORED_EMPTIES);
    if (each_scored)
        failure = sheet_find_scores(sheet, &session->crew, true);
    putchar('\n');
    if (count > 0)
        list_moves(moves, sheet_moves(sheet, false, moves), each_scored ? count : LISTED_MARGINS,
                   "moves, best first");
    fflush(stdout);
    if (scored && !each_scored)
        failure = sheet_find_scores(sheet, &session->crew, false);
    put_verdict(position, &sheet->found[0]);
    return failure ? report_task(session, failure) : EXIT_DONE;
}

enum exit_code command_moves(struct session *session)
{
    mtb_position position;
    enum exit_code code = read_only_position(session, &position);
    if (code != EXIT_DONE)
        return code;
    struct sheet *sheet = calloc(1, sizeof *sheet);
    if (!sheet)
        return session_fail(session, FAIL_MEMORY(&session->error));
    code = (has_option(session, OPT_JSON) ? answer_as_json : answer_as_text)(session, sheet,
                                                                             &position);
    free(sheet);
    return code;
}
