/* mtb-gen's command line. */
#include "generator/options.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

#include "format/base/error.h"
#include "format/system/system.h"
#include "generator/retrograde/kernel.h"
#include "query/mtb.h"
#include "query/shell/options.h"

enum {
    DEFAULT_LEVEL = 1, /* level 9 takes six times as long, to save 4% */
    DEFAULT_PILES = 4096,
    MAX_RANKS = 65536
};

enum option_id {
    THREADS = 256,
    LEVEL,
    MEMORY,
    MAX_PLY,
    SEARCH,
    DRY_RUN,
    PILES,
    FORCE,
    QUIET,
    JSON,
    KERNEL,
    RANKS,
    SHUFFLE,
    VERSION,
};

static const struct option OPTIONS[] = {
    {"output", required_argument, NULL, 'o'},
    {"threads", required_argument, NULL, THREADS},
    {"level", required_argument, NULL, LEVEL},
    {"memory", required_argument, NULL, MEMORY},
    {"max-ply", required_argument, NULL, MAX_PLY},
    {"search", no_argument, NULL, SEARCH},
    {"dry-run", no_argument, NULL, DRY_RUN},
    {"piles", required_argument, NULL, PILES},
    {"force", no_argument, NULL, FORCE},
    {"quiet", no_argument, NULL, QUIET},
    {"json", no_argument, NULL, JSON},
    {"kernel", required_argument, NULL, KERNEL},
    {"ranks", required_argument, NULL, RANKS},
    {"shuffle", required_argument, NULL, SHUFFLE},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {NULL, 0, NULL, 0},
};

void options_print_help(const char *program)
{
    printf("Usage: %s matrix RxC -o DIR [OPTION...]\n"
           "       %s stones -o DIR [--piles N]\n\n",
           program, program);
    fputs("Solves the matrix game on R rows and C columns into DIR/RxC/ply-NN.mtb, or the stone\n"
          "game into DIR/stones.mtb. Run it again to resume: sound tables are kept.\n"
          "\n"
          "  -o, --output DIR  the folder of tables\n"
          "  --threads N       default: every core\n"
          "  --level N         zstd's level; default 1; 9 is slower, and saves 4%\n"
          "  --memory SIZE     such as 800M or 4G; default: what the machine or its cgroup allows\n"
          "  --max-ply K       write plies 0 to K only; mtb searches from there\n"
          "  --search          solve ply K by search, for boards too large to solve whole\n"
          "  --shuffle SEED    with --search: try moves in another order, for a second proof\n"
          "  --piles N         the stone table's length; default 4096, at most 65536\n"
          "  --dry-run         print the positions, memory and disk needed, and write nothing\n"
          "  --ranks P         with --dry-run: predict for P MPI ranks\n"
          "  --force           rewrite tables that are sound\n"
          "  --kernel NAME     portable or avx2; default: avx2 where it runs\n"
          "  --json            print the prediction, or the run's figures, as JSON\n"
          "  --quiet           no progress\n"
          "  --help, --version\n"
          "\n"
          "Examples:\n"
          "  mtb-gen matrix 3x4 -o mytables\n"
          "  mtb-gen matrix 4x4 -o mytables --search --max-ply 1\n"
          "  mtb-gen matrix 2x8 --dry-run --ranks 16\n"
          "  mtb-gen stones -o mytables --piles 65536\n"
          "\n"
          "Exit codes: 0 done, 1 input refused, 2 wrong usage, 4 a table is too new to replace,\n"
          "5 not enough memory or disk, 6 a read or write failed.\n",
          stdout);
}

static bool take_int(const char *name, int least, int most, int *value, mtb_error *error)
{
    int64_t number;
    if (!parse_integer(optarg, least, most, &number))
        return FAIL(error, false, "%s takes a whole number from %d to %d, not '%.40s'", name, least,
                    most, optarg);
    *value = (int)number;
    return true;
}

static bool take_option(int id, struct options *options, mtb_error *error)
{
    int seed = 0;
    switch (id) {
    case 'o':
        options->folder = optarg;
        return *optarg || FAIL(error, false, "-o needs the name of a folder");
    case THREADS:
        return take_int("--threads", 1, MTB_MAX_THREADS, &options->threads, error);
    case LEVEL:
        return take_int("--level", ZSTD_minCLevel(), ZSTD_maxCLevel(), &options->level, error);
    case MAX_PLY:
        return take_int("--max-ply", 0, MTB_MAX_CELLS, &options->max_ply, error);
    case PILES:
        return take_int("--piles", 1, MTB_MAX_PILES, &options->piles, error);
    case RANKS:
        return take_int("--ranks", 1, MAX_RANKS, &options->ranks, error);
    case SHUFFLE:
        options->shuffle = take_int("--shuffle", 1, INT32_MAX, &seed, error) ? (uint64_t)seed : 0;
        return options->shuffle != 0;
    case MEMORY:
        return parse_size(optarg, &options->memory) ||
               FAIL(error, false, "--memory takes a size such as 800M or 4G, not '%.40s'", optarg);
    case KERNEL:
        options->kernel = kernel_find(optarg);
        return options->kernel ||
               FAIL(error, false, "this processor has no kernel '%.40s'", optarg);
    default:
        options->search |= id == SEARCH;
        options->dry_run |= id == DRY_RUN;
        options->force |= id == FORCE;
        options->quiet |= id == QUIET;
        options->json |= id == JSON;
        return true;
    }
}

/* The first option that does not go with the others, or NULL. */
static const char *misfit(const struct options *options)
{
    if (!options->folder && !options->dry_run)
        return "-o DIR is needed: the folder to write to";
    if (options->ranks && !options->dry_run)
        return "--ranks goes with --dry-run; mpirun -n sets the ranks of a real run";
    if (options->shuffle && !options->search)
        return "--shuffle goes with --search";
    if (options->task == TASK_MATRIX && options->piles)
        return "--piles goes with stones";
    if (options->task == TASK_STONES && (options->search || options->max_ply >= 0))
        return "--search and --max-ply go with matrix";
    return NULL;
}

static enum exit_code take_operands(int count, char **operands, struct options *options,
                                    mtb_error *error)
{
    if (count == 1 && strcmp(operands[0], "stones") == 0)
        options->task = TASK_STONES;
    else if (count != 2 || strcmp(operands[0], "matrix") != 0)
        return FAIL(error, EXIT_USAGE, "say what to generate: matrix RxC, or stones");
    else if (mtb_parse_board(operands[1], &options->board, error) != MTB_OK)
        return EXIT_REFUSED;
    const char *problem = misfit(options);
    if (problem)
        return FAIL(error, EXIT_USAGE, "%s", problem);
    if (options->max_ply < 0 || options->max_ply > board_cells(options->board))
        options->max_ply = board_cells(options->board);
    if (!options->piles)
        options->piles = DEFAULT_PILES;
    return EXIT_DONE;
}

/* For a result of getopt_long that is an option, known or not. */
static enum exit_code take_result(int id, char **argv, struct options *options, mtb_error *error)
{
    if (id == '?' && optopt >= '0' && optopt <= '9')
        return FAIL(error, EXIT_REFUSED, "a board cannot have a negative size");
    if (id != '?' && id != ':')
        return take_option(id, options, error) ? EXIT_DONE : EXIT_USAGE;
    explain_bad_option(id, argv, error);
    return EXIT_USAGE;
}

/* After a fault it reads on, so that --json is always seen. The "-" has operands come in their
 * turn, whatever POSIXLY_CORRECT says. */
enum exit_code options_parse(int argc, char **argv, struct options *options, mtb_error *error)
{
    enum {
        OPERAND = 1,
        MOST_OPERANDS = 3 /* one too many */
    };
    *options = (struct options){.kernel = kernel_find(NULL), .level = DEFAULT_LEVEL, .max_ply = -1};
    enum exit_code code = EXIT_DONE;
    char *operands[MOST_OPERANDS];
    int count = 0;
    for (int id; (id = getopt_long(argc, argv, "-:o:h", OPTIONS, NULL)) != -1;) {
        if (code != EXIT_DONE) {
            options->json |= id == JSON;
        } else if (id == 'h' || id == VERSION) {
            options->task = id == 'h' ? TASK_HELP : TASK_VERSION;
            return EXIT_DONE;
        } else if (id != OPERAND) {
            code = take_result(id, argv, options, error);
        } else if (count < MOST_OPERANDS) {
            operands[count++] = optarg;
        }
    }
    while (optind < argc && count < MOST_OPERANDS) /* after "--" */
        operands[count++] = argv[optind++];
    return code == EXIT_DONE ? take_operands(count, operands, options, error) : code;
}
