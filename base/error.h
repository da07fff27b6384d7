/* Failures travel as a status and a message, so that no layer below a program has to print. */
#pragma once

#include "base/os/which.h"
#include "base/types.h"

/* Sets the message, if the caller wants one: `error` may be NULL. */
__attribute__((format(PRINTF_STYLE, 2, 3))) void error_set(mtb_error *error, const char *format,
                                                           ...);

/* Sets the message to "path: cannot action: " and the text of errno. Each system has its own. */
void error_set_system(mtb_error *error, const char *path, const char *action);

/* Macros, so that static analysis sees which status comes back. */
#define FAIL(error, status, ...) (error_set(error, __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL(error, MTB_NO_MEMORY, "out of memory")
#define FAIL_IO(error, path, action) (error_set_system(error, path, action), MTB_IO_ERROR)

/* Returns early from a function that holds nothing to release. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        mtb_status tried = (call);                                                                 \
        if (tried != MTB_OK)                                                                       \
            return tried;                                                                          \
    } while (0)
