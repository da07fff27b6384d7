/* A program's command line, described by two tables: its commands and its options. The parser and
 * the help read those tables, and the shell's completion reads the help. */
#pragma once

#include <stdbool.h>

#include "base/cli/exit.h"

enum {
    MAX_OPTIONS = 32,
    MAX_REPEATS = 64 /* of one option */
};

struct session; /* what a program's commands work with */

struct command {
    const char *name, *operands, *help;
    int least, most; /* operands */
    enum exit_code (*run)(struct session *);
    const char *hint; /* on the form of its input, or NULL */
};

enum value_kind {
    WORD,    /* only the words that `value` lists; or no value, if that is NULL */
    TEXT,    /* any but the empty text */
    TEXTS,   /* the same, and the option may be repeated */
    INTEGER, /* from `least` to `most` */
    SIZE,    /* "64M" or "1.5GiB", in powers of 1,024 */
    SECONDS
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which a row reads */
struct option_spec {
    const char *name;
    const char *value;    /* as the help shows it. A lower-case part, as in "N|even", is a word. */
    const char *commands; /* those that take the option, with ", " between them */
    const char *help;
    enum value_kind kind;
    int64_t least, most;
    const char *needs, *excludes; /* another option's name, or NULL */
    char letter;                  /* of a short form, or 0 */
};

struct program {
    const char *name, *about;
    const struct command *commands; /* each table ends with a row of zeros */
    const struct option_spec *options;
    const char *epilogue;
};

/* What the user gave for one option. */
struct option_value {
    int count;
    const char *texts[MAX_REPEATS];
    bool is_word;
    int64_t number; /* an INTEGER, a SIZE in bytes, or a word's place in `value`, from 0 */
    double seconds;
};

struct arguments {
    const struct program *program;
    const struct command *command; /* NULL if none is named */
    char **operands;               /* after the command */
    int operand_count;
    bool wants_help, wants_version;
    struct option_value values[MAX_OPTIONS]; /* in the order of the program's options */
};

/* False, with a message, if the usage is wrong. It reads on after a fault, so that --json and
 * --help are always seen. The operands are gathered in `argv`. */
bool options_parse(const struct program *program, int argc, char **argv, struct arguments *args,
                   mtb_error *error);

bool command_takes(const struct command *command, const struct option_spec *option);

/* Reads an argument as a whole number in that range. Returns NULL, or what is wrong with it. */
const char *integer_fault(const char *text, int64_t least, int64_t most, int64_t *value);

/* Prints the help of one command, or of the whole program if that is NULL. */
void help_print(const struct program *program, const struct command *command);
