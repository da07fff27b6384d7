#include "query/shell/shell.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum exit_code exit_code_of(mtb_status status)
{
    switch (status) {
    case MTB_OK:
        return EXIT_DONE;
    case MTB_BAD_INPUT:
        return EXIT_REFUSED;
    case MTB_MISSING:
        return EXIT_MISSING;
    case MTB_NOT_A_TABLE:
    case MTB_UNSUPPORTED:
    case MTB_CORRUPT:
    case MTB_WRONG_TABLE:
        return EXIT_DAMAGED;
    case MTB_NO_MEMORY:
    case MTB_NO_SPACE:
    case MTB_TIME_LIMIT:
    case MTB_CANCELLED:
        return EXIT_RESOURCES;
    case MTB_IO_ERROR:
        break;
    }
    return EXIT_IO;
}

/* A stream remembers a failed write, so the many calls that print are all checked here. */
enum exit_code close_output(const char *program, enum exit_code code)
{
    bool failed = ferror(stdout);
    errno = 0;
    if (fclose(stdout) == 0 && !failed)
        return code;
    complain(program, "cannot write to standard output%s%s", errno ? ": " : "",
             errno ? strerror(errno) : "");
    return EXIT_IO;
}

/* The length of the character at `at`, if it is valid UTF-8 and no control character; else 0. */
static size_t printable_length(const unsigned char *at)
{
    static const uint32_t LEAST[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (*at < 0x80)
        return *at >= ' ' && *at != 0x7F;
    size_t length = *at >= 0xF8 ? 0 : *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : *at >= 0xC0 ? 2 : 0;
    uint32_t code = *at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    return code < LEAST[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0
                                                                                        : length;
}

static void put_escaped(FILE *stream, const char *text, bool json)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = printable_length(at);
        if (json && (*at == '"' || *at == '\\'))
            fputc('\\', stream);
        if (length > 0)
            fwrite(at, 1, length, stream);
        else if (json)
            fprintf(stream, "\\u%04x", *at < 0x80 ? *at : 0xFFFDU);
        else
            fprintf(stream, "\\x%02X", *at);
        at += length > 0 ? length : 1;
    }
}

void put_text(FILE *stream, const char *text)
{
    put_escaped(stream, text, false);
}

void put_json_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    put_escaped(stream, text, true);
    fputc('"', stream);
}

void complain(const char *program, const char *format, ...)
{
    char message[2 * sizeof(mtb_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: ", program);
    put_text(stderr, message);
    fputc('\n', stderr);
}

void put_json_error(const char *message, const char *code)
{
    fputs("\"error\":", stdout);
    put_json_string(stdout, message);
    printf(",\"code\":\"%s\"", code);
}

static void put_json_error_line(const mtb_error *error, const char *code)
{
    putchar('{');
    put_json_error(error->message, code);
    puts("}");
}

enum exit_code report_failure(const char *program, bool json, mtb_status status,
                              const mtb_error *error)
{
    fflush(stdout); /* so that the message follows the answers before it */
    if (json)
        put_json_error_line(error, mtb_status_name(status));
    else
        complain(program, "%s", error->message);
    return exit_code_of(status);
}

enum exit_code report_usage(const char *program, bool json, const mtb_error *error)
{
    if (json)
        put_json_error_line(error, "usage");
    else
        complain(program, "%s; see %s --help", error->message, program);
    return EXIT_USAGE;
}

void explain(mtb_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void explain_bad_option(int result, char *const *argv, mtb_error *error)
{
    if (result == '?' && optopt > ' ' && optopt < 0x7F)
        explain(error, "unknown option -%c", optopt);
    else
        explain(error, "%s %.80s", result == ':' ? "a value must follow" : "unknown option",
                argv[optind - 1]);
}

bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0 && *value >= least && *value <= most;
}

bool parse_size(const char *text, uint64_t *bytes)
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
    if (!(size >= 1 && size < 1e19) || (*end && strcasecmp(end, "B") != 0))
        return false;
    *bytes = (uint64_t)size;
    return true;
}

struct number_text with_commas(uint64_t number)
{
    char digits[24];
    struct number_text result = {""};
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    for (int i = 0, at = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            result.text[at++] = ',';
        result.text[at++] = digits[i];
    }
    return result;
}

struct number_text as_size(double bytes)
{
    static const char *const UNITS[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    int unit = 0;
    while (bytes >= 999.5 && unit < 6) {
        bytes /= 1000;
        unit++;
    }
    struct number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.*f %s", unit > 0 && bytes < 99.95, bytes,
                   UNITS[unit]);
    return result;
}
