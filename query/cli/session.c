#include "query/cli/session.h"

#include <inttypes.h>
#include <unistd.h>

#include "query/cli/advice.h"
#include "query/cli/folders.h"
#include "query/shell/numbers.h"

static bool show_progress(void *context, const mtb_progress *progress)
{
    struct session *session = context;
    if (progress->seconds < 1 || !isatty(STDERR_FILENO))
        return true;
    session->progress_showing = true;
    fprintf(stderr, "\rsearching: %.0f s, %s nodes, margin %" PRId32, progress->seconds,
            with_commas(progress->nodes).text, progress->lower);
    if (progress->upper > progress->lower)
        fprintf(stderr, " to %" PRId32, progress->upper);
    fputs("\033[K", stderr);
    return true;
}

mtb_status session_open(struct session *session)
{
    const struct args *args = &session->args;
    if (mtb_tables_new(&session->tables) != MTB_OK ||
        mtb_prober_new(session->tables, &session->prober) != MTB_OK)
        return FAIL_MEMORY(&session->error);
    mtb_prober_set_progress(session->prober, show_progress, session);
    mtb_prober_set_search(session->prober, !has_option(session, OPT_NO_SEARCH));
    if (has_option(session, OPT_TIME_LIMIT))
        mtb_prober_set_time_limit(session->prober, args->time_limit);
    if (has_option(session, OPT_MEMORY))
        mtb_prober_set_memory(session->prober, args->memory);
    if (has_option(session, OPT_CACHE))
        mtb_prober_set_cache(session->prober, args->cache);
    return add_table_folders(session->tables, args, &session->error);
}

void session_close(struct session *session)
{
    mtb_prober_free(session->prober);
    mtb_tables_close(session->tables);
}

mtb_status session_check(struct session *session, mtb_status status)
{
    if (session->progress_showing)
        fputs("\r\033[K", stderr);
    session->progress_showing = false;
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

mtb_status read_position(struct session *session, const char *text, size_t length,
                         mtb_position *position)
{
    const struct args *args = &session->args;
    const mtb_board *board = has_option(session, OPT_BOARD) ? &args->board : NULL;
    mtb_status status = mtb_parse_position(text, length, board, position, &session->error);
    if (status != MTB_OK)
        advise_on_text(&session->error, text, length, board);
    for (int i = 0; i < args->after_count && status == MTB_OK; i++) {
        mtb_move move = args->after[i];
        mtb_error cause;
        status = mtb_play(position, move, &cause);
        if (status != MTB_OK)
            error_set(&session->error, "--after r%dc%d=%d: %s", move.row, move.col, move.number,
                      cause.message);
    }
    return status;
}
