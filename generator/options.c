/* mtb-gen's command line. */
#include "generator/options.h"

#include "base/arithmetic.h"
#include "base/cli/options.h"
#include "base/error.h"
#include "generator/retrograde/kernel.h"
#include "query/mtb.h"

enum {
    DEFAULT_LEVEL = 1, /* level 9 takes six times as long, to save 4% */
};

enum option_id {
    OUTPUT,
    THREADS,
    LEVEL,
    MEMORY,
    MAX_PLY,
    SEARCH,
    SHUFFLE,
    PILES,
    DRY_RUN,
    RANKS,
    FORCE,
    KERNEL,
    JSON,
    QUIET,
    OPTION_COUNT
};

static const struct command COMMANDS[] = {
    [GAME_MATRIX] = {"matrix", "RxC", "the tables of that board, as DIR/RxC/ply-NN.mtb", 1, 1,
                     NULL},
    [GAME_STONES] = {"stones", "", "the table of the stone game, as DIR/stones.mtb", 0, 0, NULL},
    {0},
};

#define BOTH "matrix, stones"

static const struct option_spec OPTIONS[OPTION_COUNT + 1] = {
    [OUTPUT] = {"output", "DIR", BOTH, "the folder of tables", TEXT, .letter = 'o'},
    [THREADS] = {"threads", "N", BOTH, "default: every core", INTEGER, 1, MTB_MAX_THREADS},
    [LEVEL] = {"level", "N", BOTH, "zstd's level; default 1; 9 is slower, and saves 4%", INTEGER,
               -(1 << 17), 22},
    [MEMORY] = {"memory", "SIZE", BOTH,
                "such as 4G; default: what the machine or its cgroup allows", SIZE},
    [MAX_PLY] = {"max-ply", "K", "matrix", "write plies 0 to K only; mtb searches from there",
                 INTEGER, 0, MTB_MAX_CELLS},
    [SEARCH] = {"search", NULL, "matrix",
                "solve ply K by search, for boards too large to solve whole"},
    [SHUFFLE] = {"shuffle", "SEED", "matrix",
                 "with --search: try moves in another order, for a second proof", INTEGER, 1,
                 INT32_MAX, .needs = "search"},
    [PILES] = {"piles", "N", "stones",
               "the stone table's length, at most 65536; a new one has 4096", INTEGER, 1,
               MTB_MAX_PILES},
    [DRY_RUN] = {"dry-run", NULL, BOTH,
                 "print the positions, memory and disk needed, and write nothing"},
    [RANKS] = {"ranks", "P", BOTH, "with --dry-run: predict for P MPI ranks", INTEGER, 1, 65536,
               .needs = "dry-run"},
    [FORCE] = {"force", NULL, BOTH, "rewrite tables that are sound"},
    [KERNEL] = {"kernel", "portable|avx2", "matrix", "default: avx2 where it runs"},
    [JSON] = {"json", NULL, BOTH, "print the prediction, or the run's figures, as JSON"},
    [QUIET] = {"quiet", NULL, BOTH, "no progress"},
};

static const char ABOUT[] =
    "Solves the matrix game on R rows and C columns, or the stone game, into the folder\n"
    "that -o names. Run it again to resume: sound tables are kept.\n";

static const char EPILOGUE[] =
    "Examples:\n"
    "  mtb-gen matrix 3x4 -o mytables\n"
    "  mtb-gen matrix 4x4 -o mytables --search --max-ply 1\n"
    "  mtb-gen matrix 2x8 --dry-run --ranks 16\n"
    "  mtb-gen stones -o mytables --piles 65536\n"
    "\n"
    "Exit codes: 0 done, 1 input refused, 2 wrong usage, 4 a table is too new to replace,\n"
    "5 not enough memory or disk, 6 a read or write failed.\n";

static int number_or(const struct option_value *value, int by_default)
{
    return value->count ? (int)value->number : by_default;
}

enum exit_code options_read(const char *program, bool speaks, int argc, char **argv,
                            struct options *options, mtb_error *error)
{
    const struct program usage = {program, ABOUT, COMMANDS, OPTIONS, EPILOGUE};
    struct arguments args;
    bool sound = options_parse(&usage, argc, argv, &args, error);
    const struct option_value *given = args.values;
    *options = (struct options){
        .game = NO_GAME,
        .folder = given[OUTPUT].texts[0],
        .kernel = kernel_find(given[KERNEL].texts[0]),
        .level = number_or(&given[LEVEL], DEFAULT_LEVEL),
        .piles = number_or(&given[PILES], 0),
        .threads = number_or(&given[THREADS], 0),
        .ranks = number_or(&given[RANKS], 0),
        .memory = (uint64_t)given[MEMORY].number,
        .shuffle = (uint64_t)given[SHUFFLE].number,
        .search = given[SEARCH].count,
        .dry_run = given[DRY_RUN].count,
        .force = given[FORCE].count,
        .quiet = given[QUIET].count,
        .json = given[JSON].count,
    };
    if (speaks && args.wants_help)
        help_print(&usage, args.command);
    else if (speaks && args.wants_version)
        printf("%s %s\n", program, MTB_VERSION);
    if (!sound || args.wants_help || args.wants_version)
        return sound ? EXIT_DONE : EXIT_USAGE;
    options->game = (enum game)(args.command - COMMANDS);
    if (options->game == GAME_MATRIX &&
        mtb_parse_board(args.operands[0], &options->board, error) != MTB_OK)
        return EXIT_REFUSED;
    if (!options->folder && !options->dry_run)
        return FAIL(error, EXIT_USAGE, "-o DIR is needed: the folder to write to");
    if (!options->kernel)
        return FAIL(error, EXIT_USAGE, "this processor has no kernel '%s'", given[KERNEL].texts[0]);
    options->max_ply =
        (int)smaller(number_or(&given[MAX_PLY], MTB_MAX_CELLS), board_cells(options->board));
    return EXIT_DONE;
}
