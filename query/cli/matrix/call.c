#include "query/cli/matrix/call.h"

#include "query/cli/advice.h"

enum {
    LONG_EMPTIES = 12 /* mtb ships every ply that has more cells empty */
};

void warn_of_long_search(struct session *session, const mtb_position *position)
{
    mtb_board board = position->board;
    int cells = board.rows * board.cols;
    if (cells <= LONG_EMPTIES || session->warned || has_option(session, OPT_NO_SEARCH) ||
        cells - mtb_ply(position) <= LONG_EMPTIES ||
        mtb_find_table(session->prober, board, mtb_ply(position)) != MTB_MISSING)
        return;
    session->warned = true;
    complain("mtb", "warning: %s, so the search may be long; `mtb info` lists the tables found",
             mtb_prober_error(session->prober));
}

mtb_result with_advice(struct session *session, const mtb_result *failure, bool scored)
{
    mtb_result advised = *failure;
    advised.message = session->error.message;
    error_set(&session->error, "%s", failure->message);
    if (failure->status == MTB_TIME_LIMIT && scored &&
        failure->progress->lower == failure->progress->upper)
        advise(&session->error, "--margin-only skips the final scores");
    if (failure->status == MTB_MISSING)
        advise_making_ply(&session->error, failure->position->board,
                          failure->progress->missing_ply);
    advise_on_status(&session->error, failure->status);
    return advised;
}

void begin_call(struct session *session, const mtb_position *position, const char *steps)
{
    warn_of_long_search(session, position);
    meter_start(&session->meter, steps);
}

mtb_status end_call(struct session *session, mtb_result *result, mtb_status status, bool scored)
{
    meter_erase(&session->meter);
    result->status = status;
    result->message = mtb_prober_error(session->prober);
    result->progress = mtb_prober_progress(session->prober);
    if (status != MTB_OK)
        *result = with_advice(session, result, scored);
    return status;
}

size_t drop_twins(const mtb_position *position, mtb_answer *moves, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        mtb_move first = mtb_first_twin(position, moves[i].move);
        if (first.row == moves[i].move.row && first.col == moves[i].move.col)
            moves[kept++] = moves[i];
    }
    return kept;
}
