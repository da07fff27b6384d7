#include "base/cli/report.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "base/os/program/program.h"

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

void put_warning(void *program, const char *message)
{
    fflush(stdout);
    complain(program, "warning: %s", message);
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

/* A stream remembers a failed write, so the many calls that print are all checked here. */
enum exit_code close_output(const char *program, enum exit_code code)
{
    bool failed = ferror(stdout), quiet = reader_has_gone(stdout);
    errno = 0;
    if (fclose(stdout) == 0 && !failed)
        return code;
    if (!quiet)
        complain(program, "cannot write to standard output%s%s", errno ? ": " : "",
                 errno ? strerror(errno) : "");
    return EXIT_IO;
}
