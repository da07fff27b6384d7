#include "query/shell/exit.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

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

static void report_lost_table(int number)
{
    static const char MESSAGE[] = ": a table was cut short, or could not be read, while in use\n";
    const char *name = program_invocation_short_name;
    (void)number;
    bool told = write(STDERR_FILENO, name, strlen(name)) >= 0 &&
                write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1) >= 0;
    _exit(told ? EXIT_DAMAGED : EXIT_IO);
}

/* The system may cut a write to a file short for a signal that kills, but not for one that is
 * caught.
 */
static void die_between_writes(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void catch_signals(void)
{
    if (signal(SIGINT, die_between_writes) == SIG_IGN)
        (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGBUS, report_lost_table);
    (void)signal(SIGXFSZ, SIG_IGN);
}
