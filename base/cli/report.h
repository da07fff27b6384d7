/* Messages and failures, as text or as JSON. */
#pragma once

#include <stdbool.h>

#include "base/cli/escape.h"
#include "base/cli/exit.h"
#include "base/error.h"

/* Prints "program: message" on standard error. */
__attribute__((format(PRINTF_STYLE, 2, 3))) void complain(const char *program, const char *format,
                                                          ...);

/* As complain, in the form of an mtb_warning_fn whose context is the program's name. */
void put_warning(void *program, const char *message);

/* The fields of a JSON error, without braces. */
void put_json_error(const char *message, const char *code);

/* As a JSON object on standard output, or as text on standard error. Each returns the exit code. */
enum exit_code report_failure(const char *program, bool json, mtb_status status,
                              const mtb_error *error);
enum exit_code report_usage(const char *program, bool json, const mtb_error *error);

/* Closes standard output. If any write to it failed, says so and returns EXIT_IO; else `code`. */
enum exit_code close_output(const char *program, enum exit_code code);
