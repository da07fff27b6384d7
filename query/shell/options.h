/* Reading the values of options. */
#ifndef QUERY_SHELL_OPTIONS_H
#define QUERY_SHELL_OPTIONS_H

#include <stdbool.h>

#include "format/mtb_types.h"

/* Explains why getopt_long, given an option string that starts with ':', returned `result`. */
void explain_bad_option(int result, char *const *argv, mtb_error *error);

/* Each is false unless all of the text is such a number. */
bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *value);
bool parse_size(const char *text, uint64_t *bytes); /* "64M", "1.5GiB": powers of 1,024 */

#endif
