#include "query/shell/options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "format/base/error.h"

void explain_bad_option(int result, char *const *argv, mtb_error *error)
{
    if (result == '?' && optopt > ' ' && optopt < 0x7F)
        error_set(error, "unknown option -%c", optopt);
    else
        error_set(error, "%s %.80s", result == ':' ? "a value must follow" : "unknown option",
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
