#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(mtb_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
