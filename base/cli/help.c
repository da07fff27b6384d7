/* --help. completion.bash reads the lines of commands and options, which start with two spaces. */
#include <stdio.h>

#include "base/cli/options.h"

enum {
    HELP_COLUMN = 26
};

static void put_row(int printed, const char *help)
{
    printf("%*s  %s\n", printed < HELP_COLUMN ? HELP_COLUMN - printed : 0, "", help);
}

static void put_option(const struct option_spec *option)
{
    int printed = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    printed += printf(option->value ? "--%s %s" : "--%s", option->name, option->value);
    put_row(printed, option->help);
}

void help_print(const struct program *program, const struct command *command)
{
    if (command) {
        printf("Usage: %s %s [OPTION...] %s\n\n%s: %s.\n", program->name, command->name,
               command->operands, command->name, command->help);
    } else {
        printf("Usage: %s COMMAND [OPTION...] ARGUMENT...\n\n%s\nCommands:\n", program->name,
               program->about);
        for (const struct command *each = program->commands; each->name; each++)
            put_row(printf("  %s %s", each->name, each->operands), each->help);
    }
    puts("\nOptions:");
    for (const struct option_spec *option = program->options; option->name; option++)
        if (!command || command_takes(command, option))
            put_option(option);
    put_row(printf("  --help"), "after a command, shows the options that it takes");
    if (!command) {
        put_row(printf("  --version"), "the release");
        printf("\n%s", program->epilogue);
    }
}
