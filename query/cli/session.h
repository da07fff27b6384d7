/* What the commands work with. They use the library only through mtb.h. */
#pragma once

#include "base/cli/report.h"
#include "base/os/program/program.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/meter.h"
#include "query/cli/usage.h"
#include "query/mtb.h"

/* A long output is written in whole lines, so that an interrupted one can be used. Standard
 * output's buffer holds this many, and is flushed as often, and also whenever the library reports
 * progress. */
enum {
    LINES_PER_WRITE = 2048,
    OUTPUT_BYTES = 512 * LINES_PER_WRITE
};

struct session {
    struct arguments args;
    /* The options that take more than the parser knows. */
    mtb_board board;
    mtb_move after[MAX_REPEATS];
    double time_limit;

    mtb_tables *tables;
    mtb_prober *prober;
    struct meter meter;
    size_t answers;  /* printed so far */
    bool has_parsed; /* a position or a game */
    bool warned;     /* of a search that a shipped table would spare */
    mtb_error error;
};

static inline const struct option_value *option(const struct session *session, enum option_id id)
{
    return &session->args.values[id];
}

static inline bool has_option(const struct session *session, enum option_id id)
{
    return option(session, id)->count > 0;
}

/* NULL if the option is not given. */
static inline const char *option_text(const struct session *session, enum option_id id)
{
    return option(session, id)->texts[0];
}

/* The board of --board, or NULL. */
static inline const mtb_board *session_board(const struct session *session)
{
    return has_option(session, OPT_BOARD) ? &session->board : NULL;
}

/* Whether --side is first, or else the default. */
static inline bool side_is_first(const struct session *session, bool by_default)
{
    return has_option(session, OPT_SIDE) ? option(session, OPT_SIDE)->number == 0 : by_default;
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

/* Reads the board and the moves among the options, and makes the prober, with no folders yet. Close
 * it even if this fails. */
mtb_status session_open(struct session *session);
void session_close(struct session *session);

/* Wraps a call with the prober: clears its progress line, and keeps its message if it failed. */
mtb_status session_check(struct session *session, mtb_status status);

/* Reports session->error, as JSON if that was asked for, and returns the exit code. */
enum exit_code session_fail(struct session *session, mtb_status status);
enum exit_code session_fail_usage(struct session *session);

/* As session_fail_usage, with that message. */
enum exit_code session_misuse(struct session *session, const char *message);

/* That of --handicap, as the library takes it. */
static inline int32_t session_handicap(const struct session *session)
{
    const struct option_value *handicap = option(session, OPT_HANDICAP);
    return handicap->is_word ? MTB_EVEN : (int32_t)handicap->number;
}

/* How the result is to be read. */
static inline struct terms terms_of(const struct session *session, const mtb_result *result)
{
    return (struct terms){result->handicap, has_option(session, OPT_WINNER_ONLY)};
}

/* That of --seed, or else a new one that --seed would take. */
mtb_status session_seed(struct session *session, uint64_t *seed);

/* The points that --handicap stands for in a game from that start. */
mtb_status session_points(struct session *session, const mtb_position *start, int32_t *points);

/* Wraps the parsing of a position or a game. If the very first is refused, the whole input may be
 * of another form, so that message gets the command's hint. */
mtb_status session_parsed(struct session *session, mtb_status status);

/* Parses a position as the options say: on --board, and with the moves of --after played. */
mtb_status read_position(struct session *session, const char *text, size_t length,
                         mtb_position *position);
