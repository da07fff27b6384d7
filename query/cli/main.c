/* mtb: answers from the tables. This file picks the command. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "format/system/program/program.h"
#include "query/cli/folders.h"
#include "query/cli/help.h"
#include "query/cli/session.h"

/* A command's options, as a list that ends in 0. */
#define TAKES(...) ((const enum option_id[]){__VA_ARGS__, 0})
#define POSITIONAL OPT_BOARD, OPT_AFTER, OPT_MARGIN_ONLY

static const struct command {
    const char *name, *arguments;
    enum exit_code (*run)(struct session *);
    int least, most; /* arguments */
    const enum option_id *options;
} COMMANDS[] = {
    {"score", "POSITION...", command_score, 1, INT_MAX,
     TAKES(OPT_JSON, OPT_TSV, POSITIONAL, OPT_WINNER_ONLY, OPT_HANDICAP)},
    {"best", "POSITION...", command_best, 1, INT_MAX, TAKES(OPT_JSON, OPT_TSV, POSITIONAL)},
    {"moves", "POSITION...", command_moves, 1, INT_MAX,
     TAKES(OPT_JSON, POSITIONAL, OPT_WINNER_ONLY, OPT_HANDICAP)},
    {"line", "POSITION", command_line, 1, INT_MAX, TAKES(OPT_JSON, POSITIONAL)},
    {"strategy", "POSITION", command_strategy, 1, INT_MAX,
     TAKES(OPT_JSON, POSITIONAL, OPT_SIDE, OPT_PLIES)},
    {"pairing", "POSITION", command_pairing, 1, INT_MAX, TAKES(OPT_JSON, OPT_BOARD, OPT_AFTER)},
    {"canon", "POSITION...", command_canon, 1, INT_MAX, TAKES(OPT_JSON, POSITIONAL)},
    {"stats", "RxC", command_stats, 1, 1, TAKES(OPT_JSON)},
    {"dump", "RxC PLY", command_dump, 2, 2, TAKES(OPT_JSON)},
    {"sample", "RxC PLY N", command_sample, 3, 3, TAKES(OPT_JSON, OPT_SEED)},
    {"stones", "SIZE...", command_stones, 0, INT_MAX, TAKES(OPT_JSON, OPT_UVA, OPT_HNOI, OPT_ALL)},
    {"grundy", "N", command_grundy, 1, 1, TAKES(OPT_JSON)},
    {"info", "no arguments", command_info, 0, 0, TAKES(OPT_JSON)},
    {"verify", "PATH...", command_verify, 0, INT_MAX,
     TAKES(OPT_JSON, OPT_DEEP, OPT_SAMPLE, OPT_SEARCH, OPT_EXPECT)},
    {"play stones", "SIZE...", command_play_stones, 0, INT_MAX, TAKES(OPT_SIDE)},
    {"play", "a board or one position, in quotes", command_play, 0, 1,
     TAKES(POSITIONAL, OPT_SIDE, OPT_HANDICAP, OPT_OPPONENT)},
};

/* Takes the command off the operands. NULL, with a message, if the usage is wrong. */
static const struct command *choose_command(struct args *args, mtb_error *error)
{
    const struct command *command = COMMANDS, *end = COMMANDS + sizeof COMMANDS / sizeof *COMMANDS;
    const char *name = args->operand_count > 0 ? *args->operands++ : NULL;
    int count = --args->operand_count;
    if (name && count > 0 && strcmp(name, "play") == 0 &&
        strcmp(args->operands[0], "stones") == 0) {
        name = "play stones";
        args->operands++;
        count = --args->operand_count;
    }
    while (name && command < end && strcmp(name, command->name) != 0)
        command++;
    if (!name)
        error_set(error, "give a command, such as: mtb best 000/000/005");
    else if (command == end)
        error_set(error, "unknown command '%.40s'", name);
    else if (option_not_in(args, command->options))
        error_set(error, "%s does not take --%s", name, option_not_in(args, command->options));
    else if (args->given[OPT_JSON] && args->given[OPT_TSV])
        error_set(error, "give --json or --tsv, not both");
    else if (args->given[OPT_HANDICAP] && command->run != command_play &&
             (!args->given[OPT_WINNER_ONLY] || args->even_handicap))
        error_set(error, "%s takes --handicap only with --winner-only, and as a number", name);
    else if (count < command->least || count > command->most)
        error_set(error, "%s takes %s", name, command->arguments);
    else
        return command;
    return NULL;
}

static enum exit_code obey(struct session *session, int argc, char **argv, char **room)
{
    struct args *args = &session->args;
    enum exit_code code = args_parse(argc, argv, room, args, &session->error);
    if (has_option(session, OPT_HELP) ||
        (args->operand_count > 0 && strcmp(args->operands[0], "help") == 0)) {
        fputs(HELP, stdout);
        return EXIT_DONE;
    }
    if (has_option(session, OPT_VERSION)) {
        printf("mtb %s\n", mtb_version());
        return EXIT_DONE;
    }
    if (code == EXIT_REFUSED)
        return session_fail(session, MTB_BAD_INPUT);
    const struct command *command =
        code == EXIT_DONE ? choose_command(args, &session->error) : NULL;
    if (!command)
        return session_fail_usage(session);
    mtb_status status = session_open(session);
    if (status == MTB_OK && command->run != command_verify) /* which chooses its own folders */
        status = add_table_folders(session->tables, args, true, &session->error);
    return status == MTB_OK ? command->run(session) : session_fail(session, status);
}

int main(int argc, char **argv)
{
    static char output[OUTPUT_BYTES];
    program_start("mtb", EXIT_DAMAGED);
    if (!is_terminal(stdout))
        (void)setvbuf(stdout, output, _IOFBF, sizeof output);
    struct session session = {0};
    char **room = malloc(2 * (size_t)argc * sizeof *room);
    enum exit_code code = EXIT_RESOURCES;
    if (room)
        code = obey(&session, argc, argv, room);
    else
        complain("mtb", "out of memory");
    session_close(&session);
    free(room);
    return (int)close_output("mtb", code);
}
