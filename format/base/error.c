/* GNU has a strerror_r of its own, which need not fill the buffer. This asks for POSIX's. */
#undef _GNU_SOURCE
#define _DEFAULT_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "format/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(mtb_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_set_system(mtb_error *error, const char *path, const char *action)
{
    char cause[128] = "unknown error";
    (void)strerror_r(errno, cause, sizeof cause);
    error_set(error, "%s: cannot %s: %s", path, action, cause);
}
