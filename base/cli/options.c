#include "base/cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/whole.h"

/* What getopt_long returns. An option of the program's is FIRST_OPTION plus its place. */
enum {
    OPERAND = 1,
    VERSION = 256,
    FIRST_OPTION
};

const char *integer_fault(const char *text, int64_t least, int64_t most, int64_t *value)
{
    text += strspn(text, " \t"); /* which BSD's wc prints before a count */
    return read_whole(text, strlen(text), least, most, value);
}

static bool parse_size(const char *text, int64_t *bytes)
{
    static const char UNITS[] = "KkMmGgTtPp";
    char *end;
    double size = strtod(text, &end);
    end += *end == ' ';
    const char *unit = *end ? strchr(UNITS, *end) : NULL;
    if (unit) {
        size *= (double)(UINT64_C(1024) << 10 * ((unit - UNITS) / 2));
        end += 1 + (end[1] == 'i');
    }
    if (!(size >= 1 && size <= 0x1p62) || (*end && strcasecmp(end, "B") != 0))
        return false;
    *bytes = (int64_t)size;
    return true;
}

/* The place of `word` in a list, from 0; or -1. */
static int place_in(const char *list, const char *separator, const char *word)
{
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, (char[]){*separator, '\0'});
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return place;
        list += length + strspn(list + length, separator);
    }
    return -1;
}

bool command_takes(const struct command *command, const struct option_spec *option)
{
    return place_in(option->commands, ", ", command->name) >= 0;
}

static bool parse_value(const struct option_spec *option, const char *text,
                        struct option_value *value, mtb_error *error)
{
    char *end;
    const char *wanted = option->value, *word = strchr(wanted, '|');
    value->number = place_in(option->value, "|", text);
    if ((value->is_word = value->number >= 0 && islower((unsigned char)*text)))
        return true;
    bool fits = option->kind != WORD && *text;
    if (option->kind == INTEGER) {
        const char *fault = integer_fault(text, option->least, option->most, &value->number);
        return !fault ||
               FAIL(error, false,
                    "--%s takes a whole number from %" PRId64 " to %" PRId64 "%s%s: '%.40s' %s",
                    option->name, option->least, option->most, word ? ", or " : "",
                    word ? word + 1 : "", text, fault);
    }
    if (option->kind == SIZE) {
        wanted = "a size such as 64M, from 1 byte to 4096P";
        fits = parse_size(text, &value->number);
    } else if (option->kind == SECONDS) {
        wanted = "seconds, from 0 up";
        value->seconds = strtod(text, &end);
        fits = fits && !*end && value->seconds >= 0;
    }
    return fits || FAIL(error, false, "--%s takes %s, not '%.40s'", option->name, wanted, text);
}

static bool take_option(const struct option_spec *option, struct option_value *value,
                        mtb_error *error)
{
    if (value->count > 0 && option->kind != TEXTS)
        return !option->value || strcmp(optarg, value->texts[0]) == 0 ||
               FAIL(error, false, "--%s is given twice, as '%.40s' and as '%.40s'", option->name,
                    value->texts[0], optarg);
    if (value->count == MAX_REPEATS)
        return FAIL(error, false, "--%s may be given %d times at most", option->name, MAX_REPEATS);
    value->texts[value->count++] = optarg;
    return !option->value || parse_value(option, optarg, value, error);
}

/* For each thing that getopt_long returns but an operand. */
static bool take_result(const struct program *program, int result, const char *argument,
                        struct arguments *args, mtb_error *error)
{
    args->wants_help |= result == 'h';
    args->wants_version |= result == VERSION;
    for (int i = 0; program->options[i].name; i++)
        if (result == FIRST_OPTION + i || result == program->options[i].letter)
            return take_option(&program->options[i], &args->values[i], error);
    if (result == '?' && optopt > ' ' && optopt < 0x7F)
        return FAIL(error, false, "unknown option -%c", optopt);
    return (result != '?' && result != ':') ||
           FAIL(error, false, "%s %.80s", result == ':' ? "a value must follow" : "unknown option",
                argument);
}

static bool read_arguments(const struct program *program, int argc, char **argv,
                           struct arguments *args, mtb_error *error)
{
    /* The "-" has operands come in their turn, whatever POSIXLY_CORRECT says. */
    char letters[2 * MAX_OPTIONS] = "-:h";
    struct option table[MAX_OPTIONS + 3] = {{"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, VERSION}};
    for (int i = 0; program->options[i].name; i++) {
        const struct option_spec *option = &program->options[i];
        table[i + 2] = (struct option){
            option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION + i};
        if (option->letter)
            memcpy(letters + strlen(letters), (char[]){option->letter, option->value ? ':' : 0}, 2);
    }
    bool sound = true;
    (void)getopt_long(1, argv, letters, table, NULL); /* its first call fixes its mode */
    for (int result = 0; optind < argc;) {
        bool is_negative = argv[optind][0] == '-' && isdigit((unsigned char)argv[optind][1]);
        if (result == -1 || is_negative) /* -1 follows "--" */
            args->operands[args->operand_count++] = argv[optind++];
        else if ((result = getopt_long(argc, argv, letters, table, NULL)) == OPERAND)
            args->operands[args->operand_count++] = optarg;
        else
            sound &= take_result(program, result, argv[optind - 1], args, sound ? error : NULL);
    }
    return sound;
}

/* Takes the command off the operands. A name may have two words, and then the longer one wins. */
static void take_command(const struct program *program, struct arguments *args)
{
    for (int words = args->operand_count > 1 ? 2 : args->operand_count; words > 0; words--) {
        char name[64];
        (void)snprintf(name, sizeof name, words == 2 ? "%s %s" : "%s", args->operands[0],
                       args->operands[words - 1]);
        for (const struct command *command = program->commands; command->name; command++) {
            if (strcmp(name, command->name) == 0) {
                args->command = command;
                args->operands += words;
                args->operand_count -= words;
                return;
            }
        }
    }
}

static bool is_given(const struct program *program, const struct arguments *args, const char *name)
{
    int i = 0;
    while (strcmp(program->options[i].name, name) != 0)
        i++;
    return args->values[i].count > 0;
}

/* No option is ignored: each one belongs to the command, and goes with the others. */
static bool check_usage(const struct program *program, const struct arguments *args,
                        mtb_error *error)
{
    const struct command *command = args->command;
    if (!command && args->operand_count == 0)
        return FAIL(error, false, "give a command, such as %s", program->commands->name);
    if (!command)
        return FAIL(error, false, "unknown command '%.40s'", args->operands[0]);
    for (const struct option_spec *option = program->options; option->name; option++) {
        if (args->values[option - program->options].count == 0)
            continue;
        if (!command_takes(command, option))
            return FAIL(error, false, "%s does not take --%s", command->name, option->name);
        if (option->excludes && is_given(program, args, option->excludes))
            return FAIL(error, false, "give --%s or --%s, not both", option->excludes,
                        option->name);
        if (option->needs && !is_given(program, args, option->needs))
            return FAIL(error, false, "--%s goes with --%s", option->name, option->needs);
    }
    return (args->operand_count >= command->least && args->operand_count <= command->most) ||
           FAIL(error, false, "%s takes %s", command->name,
                *command->operands ? command->operands : "no arguments");
}

bool options_parse(const struct program *program, int argc, char **argv, struct arguments *args,
                   mtb_error *error)
{
    *args = (struct arguments){program, .operands = argv + 1};
    bool sound = read_arguments(program, argc, argv, args, error);
    if (args->operand_count > 0 && strcmp(args->operands[0], "help") == 0) {
        args->wants_help = true;
        args->operands++;
        args->operand_count--;
    }
    take_command(program, args);
    return args->wants_help || args->wants_version || (sound && check_usage(program, args, error));
}
