#include "base/os/program/program.h"

#ifdef SYSTEM_UNIX

#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

/* The system may cut a write to a file short for a signal that kills, but not for one that is
 * caught. */
static void die_between_writes(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void program_start(void)
{
    (void)signal(SIGXFSZ, SIG_IGN); /* the write then fails like any other */
    if (signal(SIGINT, die_between_writes) == SIG_IGN)
        (void)signal(SIGINT, SIG_IGN);
}

bool program_limits_addresses(void)
{
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY;
}

static const char *lost_message;
static int lost_code;

static void report_lost_mapping(int number)
{
    (void)number;
    (void)!write(STDERR_FILENO, lost_message, strlen(lost_message)); /* nothing is left to try */
    _exit(lost_code);
}

void program_catch_lost_mapping(const char *message, int code)
{
    lost_message = message;
    lost_code = code;
    (void)signal(SIGBUS, report_lost_mapping);
}

void put_character(FILE *stream, const void *bytes, size_t length)
{
    fwrite(bytes, 1, length, stream);
}

/* SIGPIPE would have ended the program. A caller that ignores it wants to hear of the failure. */
bool reader_has_gone(FILE *stream)
{
    (void)stream;
    return false;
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
