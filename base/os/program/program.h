/* What the two programs need of the operating system, besides what the library does. */
#pragma once

#include "base/os/os.h"

#ifdef SYSTEM_WINDOWS
#define ferror_unlocked ferror
#define putchar_unlocked putchar
#endif

/* Readies the standard streams and the signals. */
void program_start(void);

/* If a mapped file can no longer be read, the program ends with that message and exit code. */
void program_catch_lost_mapping(const char *message, int code);

/* Whether the process has a limit on its addresses, which mapped files would use up. */
bool program_limits_addresses(void);

/* The running program's own file, with / between folders. */
bool program_path(char path[PATH_BYTES]);

bool is_terminal(FILE *stream);

/* Writes one character of UTF-8. */
void put_character(FILE *stream, const void *bytes, size_t length);

/* After a failed write: whether the cause is a reader that has gone, of which a filter says
 * nothing. */
bool reader_has_gone(FILE *stream);

/* Draws a number that differs from run to run. False, with errno set, on failure. */
bool random_seed(uint64_t *seed);

/* ---- For the generator, which does not run on Windows ---- */

/* Puts a file on the disk itself. False, with errno set, on failure. */
bool file_sync(int file);

/* Advice: that the next reads should not come from this machine's cache. */
void file_forget(int file);

/* Advice: that this memory is worth huge pages. */
void memory_prefer_huge_pages(void *bytes, size_t size);

/* The most bytes that the process has held. */
uint64_t program_peak_memory(void);
