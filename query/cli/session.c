#include "query/cli/session.h"

#include "base/cli/numbers.h"
#include "query/cli/advice.h"

static bool show_progress(void *meter, const mtb_progress *progress)
{
    fflush(stdout);
    meter_draw(meter, progress);
    return true;
}

mtb_status session_open(struct session *session)
{
    const struct option_value *after = option(session, OPT_AFTER),
                              *limit = option(session, OPT_TIME_LIMIT);
    if (has_option(session, OPT_BOARD))
        TRY(mtb_parse_board(option_text(session, OPT_BOARD), &session->board, &session->error));
    for (int i = 0; i < after->count; i++)
        TRY(mtb_parse_move(after->texts[i], &session->after[i], &session->error));
    session->time_limit = limit->count ? limit->seconds : MTB_DEFAULT_SECONDS;
    if (mtb_tables_new(&session->tables) != MTB_OK ||
        mtb_prober_new(session->tables, &session->prober) != MTB_OK)
        return FAIL_MEMORY(&session->error);
    mtb_tables_set_mapping(session->tables, !program_limits_addresses());
    if (has_option(session, OPT_MEMORY))
        mtb_prober_set_memory(session->prober, option(session, OPT_MEMORY)->number);
    if (has_option(session, OPT_CACHE))
        mtb_prober_set_cache(session->prober, option(session, OPT_CACHE)->number);
    mtb_prober_set_threads(session->prober, (unsigned)option(session, OPT_THREADS)->number);
    mtb_prober_set_search(session->prober, !has_option(session, OPT_NO_SEARCH));
    mtb_prober_set_time_limit(session->prober, session->time_limit);
    mtb_prober_set_progress(session->prober, show_progress, &session->meter);
    return MTB_OK;
}

void session_close(struct session *session)
{
    mtb_prober_free(session->prober);
    mtb_tables_close(session->tables);
}

mtb_status session_check(struct session *session, mtb_status status)
{
    meter_erase(&session->meter);
    if (status == MTB_OK)
        return status;
    error_set(&session->error, "%s", mtb_prober_error(session->prober));
    advise_on_status(&session->error, status);
    return status;
}

enum exit_code session_fail(struct session *session, mtb_status status)
{
    return report_failure("mtb", has_option(session, OPT_JSON), status, &session->error);
}

enum exit_code session_fail_usage(struct session *session)
{
    return report_usage("mtb", has_option(session, OPT_JSON), &session->error);
}

enum exit_code session_misuse(struct session *session, const char *message)
{
    error_set(&session->error, "%s", message);
    return session_fail_usage(session);
}

mtb_status session_seed(struct session *session, uint64_t *seed)
{
    *seed = (uint64_t)option(session, OPT_SEED)->number;
    if (!has_option(session, OPT_SEED) && !random_seed(seed))
        return FAIL_IO(&session->error, session->args.command->name, "draw a seed");
    *seed &= INT64_MAX;
    return MTB_OK;
}

mtb_status session_points(struct session *session, const mtb_position *start, int32_t *points)
{
    meter_start(&session->meter, NULL);
    return session_check(
        session, mtb_handicap_points(session->prober, start, session_handicap(session), points));
}

mtb_status session_parsed(struct session *session, mtb_status status)
{
    if (status != MTB_OK && !session->has_parsed && session->args.command->hint)
        advise(&session->error, "hint: %s", session->args.command->hint);
    session->has_parsed = true;
    return status;
}

mtb_status read_position(struct session *session, const char *text, size_t length,
                         mtb_position *position)
{
    TRY(session_parsed(session, mtb_parse_position(text, length, session_board(session), position,
                                                   &session->error)));
    for (int i = 0; i < option(session, OPT_AFTER)->count; i++) {
        mtb_move move = session->after[i];
        mtb_error cause;
        if (mtb_play(position, move, &cause) != MTB_OK)
            return FAIL(&session->error, MTB_BAD_INPUT, "--after r%dc%d=%d: %s", move.row, move.col,
                        move.number, cause.message);
    }
    return MTB_OK;
}
