#include "base/cli/numbers.h"

#include <inttypes.h>
#include <stdio.h>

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
