/* mtb's command line. */
#ifndef QUERY_CLI_ARGS_H
#define QUERY_CLI_ARGS_H

#include "query/shell/report.h"

/* Bits, so that a command can list the options that it takes. All are above any character. */
enum option_id {
    OPT_TABLES = 1 << 7,
    OPT_JSON = 1 << 8,
    OPT_TSV = 1 << 9,
    OPT_BOARD = 1 << 10,
    OPT_AFTER = 1 << 11,
    OPT_MARGIN_ONLY = 1 << 12,
    OPT_NO_SEARCH = 1 << 13,
    OPT_TIME_LIMIT = 1 << 14,
    OPT_MEMORY = 1 << 15,
    OPT_CACHE = 1 << 16,
    OPT_UVA = 1 << 17,
    OPT_DEEP = 1 << 18,
    OPT_SAMPLE = 1 << 19,
    OPT_SIDE = 1 << 20,
    OPT_HANDICAP = 1 << 21,
    OPT_HELP = 1 << 22,
    OPT_VERSION = 1 << 23,
    OPT_THREADS = 1 << 24,
    OPT_OPPONENT = 1 << 25,
    OPT_EXPECT = 1 << 26,
    OPT_SEARCH = 1 << 27,
    OPT_ALL = 1 << 28,
    OPT_HNOI = 1 << 29,
    OPT_PLIES = 1 << 30,
};

enum opponent {
    PERFECT,
    GOOD,
    CARELESS
};

extern const char *const OPPONENT_NAMES[CARELESS + 1];

struct args {
    unsigned given;  /* options */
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
    int64_t threads, sample, plies, handicap;
    bool plays_first, even_handicap;
    enum opponent opponent;
};

/* `room` holds 2 * argc pointers. After a fault it reads on, so that --json is always seen. */
enum exit_code args_parse(int argc, char **argv, char **room, struct args *args, mtb_error *error);

/* The name of the lowest option in a set. */
const char *option_name(unsigned options);

#endif
