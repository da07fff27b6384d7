/* What the commands work with, and the commands. They use the library only through mtb.h. */
#ifndef QUERY_CLI_SESSION_H
#define QUERY_CLI_SESSION_H

#include "format/system/program/program.h"
#include "query/cli/args.h"
#include "query/cli/meter.h"

/* A long output is written in whole lines, so that an interrupted one can be used. Standard
 * output's buffer holds this many, and is flushed as often, and also whenever the library reports
 * progress. */
enum {
    LINES_PER_WRITE = 2048,
    OUTPUT_BYTES = 512 * LINES_PER_WRITE
};

struct session {
    struct args args; /* with the command taken off its operands */
    mtb_tables *tables;
    mtb_prober *prober;
    struct meter meter;
    size_t answers; /* printed so far */
    bool warned;    /* of a search that a shipped table would spare */
    mtb_error error;
};

static inline bool has_option(const struct session *session, enum option_id id)
{
    return session->args.given[id];
}

/* False if output has failed, which closing it reports. */
static inline bool end_of_answer(struct session *session)
{
    if (++session->answers % LINES_PER_WRITE == 0)
        fflush(stdout);
    return !ferror_unlocked(stdout);
}

/* For mtb_best, mtb_moves and mtb_line. */
static inline unsigned session_flags(const struct session *session)
{
    return has_option(session, OPT_MARGIN_ONLY) ? MTB_MARGIN_ONLY : 0;
}

/* Makes the prober, with no folders yet. Close it even if this fails. */
mtb_status session_open(struct session *session);
void session_close(struct session *session);

/* Wraps a call with the prober: clears its progress line, and keeps its message if it failed. */
mtb_status session_check(struct session *session, mtb_status status);

/* Reports session->error, as JSON if that was asked for, and returns the exit code. */
enum exit_code session_fail(struct session *session, mtb_status status);
enum exit_code session_fail_usage(struct session *session);

/* Parses a position as the options say: on --board, and with the moves of --after played. */
mtb_status read_position(struct session *session, const char *text, size_t length,
                         mtb_position *position);

enum exit_code command_score(struct session *session);
enum exit_code command_best(struct session *session);
enum exit_code command_moves(struct session *session);
enum exit_code command_line(struct session *session);
enum exit_code command_strategy(struct session *session);
enum exit_code command_pairing(struct session *session);
enum exit_code command_canon(struct session *session);
enum exit_code command_stats(struct session *session);
enum exit_code command_dump(struct session *session);
enum exit_code command_sample(struct session *session);
enum exit_code command_stones(struct session *session);
enum exit_code command_grundy(struct session *session);
enum exit_code command_info(struct session *session);
enum exit_code command_verify(struct session *session);
enum exit_code command_play(struct session *session);
enum exit_code command_play_stones(struct session *session);

#endif
