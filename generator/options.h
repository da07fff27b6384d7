#pragma once

#include "base/cli/exit.h"
#include "format/board.h"

enum game {
    GAME_MATRIX,
    GAME_STONES,
    NO_GAME /* after --help or --version */
};

struct options {
    enum game game;
    mtb_board board;
    const char *folder; /* NULL only on a dry run */
    const struct kernel *kernel;
    int level, max_ply;
    int piles, threads, ranks; /* 0 where not given */
    uint64_t memory, shuffle;
    bool search, dry_run, force, quiet, json;
};

/* Prints the help or the version if the task is that, and `speaks` is true. */
enum exit_code options_read(const char *program, bool speaks, int argc, char **argv,
                            struct options *options, mtb_error *error);
