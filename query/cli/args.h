/* mtb's command line. */
#ifndef QUERY_CLI_ARGS_H
#define QUERY_CLI_ARGS_H

#include "query/shell/report.h"

enum option_id {
    /* Every command takes these. The numbers are above any character that getopt_long returns. */
    OPT_TABLES = 128,
    OPT_NO_SEARCH,
    OPT_TIME_LIMIT,
    OPT_MEMORY,
    OPT_CACHE,
    OPT_THREADS,
    OPT_HELP,
    OPT_VERSION,
    /* A command takes those of the rest that it lists. */
    OPT_JSON,
    OPT_TSV,
    OPT_BOARD,
    OPT_AFTER,
    OPT_MARGIN_ONLY,
    OPT_WINNER_ONLY,
    OPT_SEED,
    OPT_UVA,
    OPT_HNOI,
    OPT_ALL,
    OPT_DEEP,
    OPT_SAMPLE,
    OPT_SEARCH,
    OPT_EXPECT,
    OPT_SIDE,
    OPT_PLIES,
    OPT_HANDICAP,
    OPT_OPPONENT,
    END_OF_OPTIONS
};

enum opponent {
    PERFECT,
    GOOD,
    CARELESS
};

extern const char *const OPPONENT_NAMES[CARELESS + 1];

struct args {
    bool given[END_OF_OPTIONS];
    char **operands; /* the command, then its arguments */
    int operand_count;
    char **folders; /* each --tables */
    int folder_count;
    const char *expect;
    mtb_board board;
    mtb_move after[MTB_MAX_CELLS];
    int after_count;
    double time_limit;
    uint64_t memory, cache;
    int64_t threads, sample, plies, handicap, seed;
    bool plays_first, even_handicap;
    enum opponent opponent;
};

/* `room` holds 2 * argc pointers. After a fault it reads on, so that --json is always seen. */
enum exit_code args_parse(int argc, char **argv, char **room, struct args *args, mtb_error *error);

/* The name of an option that was given, though it is not in a command's list; or NULL. */
const char *option_not_in(const struct args *args, const enum option_id *list);

#endif
