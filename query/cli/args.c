#include "query/cli/args.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "query/shell/options.h"

static const struct option OPTIONS[] = {
    {"tables", required_argument, NULL, OPT_TABLES},
    {"json", no_argument, NULL, OPT_JSON},
    {"tsv", no_argument, NULL, OPT_TSV},
    {"board", required_argument, NULL, OPT_BOARD},
    {"after", required_argument, NULL, OPT_AFTER},
    {"margin-only", no_argument, NULL, OPT_MARGIN_ONLY},
    {"winner-only", no_argument, NULL, OPT_WINNER_ONLY},
    {"no-search", no_argument, NULL, OPT_NO_SEARCH},
    {"time-limit", required_argument, NULL, OPT_TIME_LIMIT},
    {"memory", required_argument, NULL, OPT_MEMORY},
    {"cache", required_argument, NULL, OPT_CACHE},
    {"threads", required_argument, NULL, OPT_THREADS},
    {"seed", required_argument, NULL, OPT_SEED},
    {"uva", no_argument, NULL, OPT_UVA},
    {"hnoi", no_argument, NULL, OPT_HNOI},
    {"all", no_argument, NULL, OPT_ALL},
    {"deep", no_argument, NULL, OPT_DEEP},
    {"sample", required_argument, NULL, OPT_SAMPLE},
    {"search", no_argument, NULL, OPT_SEARCH},
    {"expect", required_argument, NULL, OPT_EXPECT},
    {"side", required_argument, NULL, OPT_SIDE},
    {"plies", required_argument, NULL, OPT_PLIES},
    {"handicap", required_argument, NULL, OPT_HANDICAP},
    {"opponent", required_argument, NULL, OPT_OPPONENT},
    {"help", no_argument, NULL, OPT_HELP},
    {"version", no_argument, NULL, OPT_VERSION},
    {NULL, 0, NULL, 0},
};

const char *const OPPONENT_NAMES[] = {"perfect", "good", "careless"};

static const char *option_name(int id)
{
    const struct option *option = OPTIONS;
    while (option->val != id)
        option++;
    return option->name;
}

const char *option_not_in(const struct args *args, const enum option_id *list)
{
    for (enum option_id id = OPT_VERSION + 1; id < END_OF_OPTIONS; id++) {
        const enum option_id *listed = list;
        while (*listed && *listed != id)
            listed++;
        if (args->given[id] && !*listed)
            return option_name(id);
    }
    return NULL;
}

static enum exit_code expect(bool right, int id, const char *what, mtb_error *error)
{
    if (right)
        return EXIT_DONE;
    return FAIL(error, EXIT_USAGE, "--%s takes %s, not '%.40s'", option_name(id), what, optarg);
}

static enum exit_code take_value(int id, struct args *args, mtb_error *error)
{
    char *end;
    switch (id) {
    case OPT_TABLES:
        args->folders[args->folder_count++] = optarg;
        return EXIT_DONE;
    case OPT_EXPECT:
        args->expect = optarg;
        return EXIT_DONE;
    case OPT_BOARD:
        return exit_code_of(mtb_parse_board(optarg, &args->board, error));
    case OPT_AFTER:
        if (args->after_count < MTB_MAX_CELLS)
            return exit_code_of(mtb_parse_move(optarg, &args->after[args->after_count++], error));
        error_set(error, "too many moves: no game has more than %d", MTB_MAX_CELLS);
        return EXIT_REFUSED;
    case OPT_TIME_LIMIT:
        args->time_limit = strtod(optarg, &end);
        return expect(end != optarg && !*end && args->time_limit >= 0, id,
                      "seconds, or 0 for no limit", error);
    case OPT_MEMORY:
    case OPT_CACHE:
        return expect(parse_size(optarg, id == OPT_CACHE ? &args->cache : &args->memory), id,
                      "a size such as 64M", error);
    case OPT_THREADS:
        return expect(parse_integer(optarg, 1, MTB_MAX_THREADS, &args->threads), id,
                      "a count from 1 to 1024", error);
    case OPT_SAMPLE:
        return expect(parse_integer(optarg, 1, INT64_MAX, &args->sample), id, "a count from 1 up",
                      error);
    case OPT_SEED:
        return expect(parse_integer(optarg, 0, INT64_MAX, &args->seed), id, "a number from 0 up",
                      error);
    case OPT_PLIES:
        return expect(parse_integer(optarg, 0, INT64_MAX, &args->plies), id, "a count from 0 up",
                      error);
    case OPT_HANDICAP:
        args->even_handicap = strcmp(optarg, "even") == 0;
        return expect(args->even_handicap ||
                          parse_integer(optarg, -1000000000, 1000000000, &args->handicap),
                      id, "a number of points, up to a billion, or even", error);
    case OPT_OPPONENT:
        args->opponent = CARELESS;
        while (args->opponent > PERFECT && strcmp(optarg, OPPONENT_NAMES[args->opponent]) != 0)
            args->opponent--;
        return expect(strcmp(optarg, OPPONENT_NAMES[args->opponent]) == 0, id,
                      "perfect, good or careless", error);
    case OPT_SIDE:
        args->plays_first = strcmp(optarg, "first") == 0;
        return expect(args->plays_first || strcmp(optarg, "second") == 0, id, "first or second",
                      error);
    default:
        return EXIT_DONE;
    }
}

static bool is_negative_number(const char *text)
{
    return text[0] == '-' && text[1] >= '0' && text[1] <= '9';
}

enum exit_code args_parse(int argc, char **argv, char **room, struct args *args, mtb_error *error)
{
    *args =
        (struct args){.operands = room, .folders = room + argc, .time_limit = MTB_DEFAULT_SECONDS};
    enum exit_code code = EXIT_DONE;
    /* getopt_long fixes its mode on its first call, which must not be skipped. */
    (void)getopt_long(1, argv, "-:h", OPTIONS, NULL);
    while (optind < argc) {
        if (is_negative_number(argv[optind])) {
            args->operands[args->operand_count++] = argv[optind++];
            continue;
        }
        int id = getopt_long(argc, argv, "-:h", OPTIONS, NULL);
        if (id == -1)
            break;
        if (id == 1) {
            args->operands[args->operand_count++] = optarg;
        } else if (id != '?' && id != ':') {
            args->given[id == 'h' ? OPT_HELP : id] = true;
            code = code == EXIT_DONE ? take_value(id, args, error) : code;
        } else if (code == EXIT_DONE) {
            explain_bad_option(id, argv, error);
            code = EXIT_USAGE;
        }
    }
    while (optind < argc) /* after "--" */
        args->operands[args->operand_count++] = argv[optind++];
    return code;
}
