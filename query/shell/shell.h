/* What mtb and mtb-gen share as shell programs: exit codes, messages and option values. */
#ifndef QUERY_SHELL_SHELL_H
#define QUERY_SHELL_SHELL_H

#include <stdio.h>

#include "query/mtb.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_REFUSED = 1,
    EXIT_USAGE = 2,
    EXIT_MISSING = 3,
    EXIT_DAMAGED = 4,
    EXIT_RESOURCES = 5,
    EXIT_IO = 6,
};

enum exit_code exit_code_of(mtb_status status);

/* Closes standard output. If any write to it failed, says so and returns EXIT_IO; else `code`. */
enum exit_code close_output(const char *program, enum exit_code code);

/* Outside text, with control characters and invalid UTF-8 made harmless. */
void put_text(FILE *stream, const char *text);
void put_json_string(FILE *stream, const char *text);

/* Prints "program: message" on standard error. */
__attribute__((format(printf, 2, 3))) void complain(const char *program, const char *format, ...);

/* The fields of a JSON error, without braces. */
void put_json_error(const char *message, const char *code);

/* As a JSON object on standard output, or as text on standard error. Each returns the exit code. */
enum exit_code report_failure(const char *program, bool json, mtb_status status,
                              const mtb_error *error);
enum exit_code report_usage(const char *program, bool json, const mtb_error *error);

/* Sets the message. */
__attribute__((format(printf, 2, 3))) void explain(mtb_error *error, const char *format, ...);

/* Explains why getopt_long, given an option string that starts with ':', returned `result`. */
void explain_bad_option(int result, char *const *argv, mtb_error *error);

/* Each is false unless all of the text is such a number. */
bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *value);
bool parse_size(const char *text, uint64_t *bytes); /* "64M", "1.5GiB": powers of 1,024 */

struct number_text {
    char text[32];
};
struct number_text with_commas(uint64_t number); /* "488,242" */
struct number_text as_size(double bytes);        /* "1.5 GB": powers of 1,000 */

#endif
