#include "format/system/program/program.h"

#ifdef SYSTEM_UNIX

#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

static char lost_file_message[128];
static int lost_file_exit;

static void report_lost_file(int number)
{
    (void)number;
    ssize_t written = write(STDERR_FILENO, lost_file_message, strlen(lost_file_message));
    (void)written; /* the exit code says the same */
    _exit(lost_file_exit);
}

/* The system may cut a write to a file short for a signal that kills, but not for one that is
 * caught.
 */
static void die_between_writes(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void program_start(const char *name, int lost_file_code)
{
    (void)snprintf(lost_file_message, sizeof lost_file_message,
                   "%s: a table was cut short, or could not be read, while in use\n", name);
    lost_file_exit = lost_file_code;
    (void)signal(SIGBUS, report_lost_file);
    (void)signal(SIGXFSZ, SIG_IGN); /* the write then fails like any other */
    if (signal(SIGINT, die_between_writes) == SIG_IGN)
        (void)signal(SIGINT, SIG_IGN);
}

bool random_seed(uint64_t *seed)
{
    return getentropy(seed, sizeof *seed) == 0;
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

#endif
