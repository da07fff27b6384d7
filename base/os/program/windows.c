/* windows.manifest makes UTF-8 the process's code page, for its arguments and its paths. */
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier) */

#include "base/os/program/program.h"

#ifdef SYSTEM_WINDOWS

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* A console shows colours and the meter. Anything else gets the same bytes as on Linux. */
static void prepare_output(FILE *stream)
{
    DWORD mode;
    if (GetConsoleMode(handle_of(stream), &mode))
        (void)SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    else
        (void)_setmode(_fileno(stream), _O_BINARY);
}

void program_start(void)
{
    prepare_output(stdout);
    prepare_output(stderr);
    if (!is_terminal(stdin))
        (void)_setmode(_fileno(stdin), _O_BINARY);
}

static const char *lost_message;
static int lost_code;

/* Windows does not let a mapped file be cut short, but a disk or a network can fail. */
static LONG WINAPI report_lost_mapping(EXCEPTION_POINTERS *fault)
{
    if (fault->ExceptionRecord->ExceptionCode != EXCEPTION_IN_PAGE_ERROR)
        return EXCEPTION_CONTINUE_SEARCH;
    (void)!_write(_fileno(stderr), lost_message, (unsigned)strlen(lost_message));
    _exit(lost_code);
}

bool program_limits_addresses(void)
{
    return false;
}

void program_catch_lost_mapping(const char *message, int code)
{
    lost_message = message;
    lost_code = code;
    (void)SetUnhandledExceptionFilter(report_lost_mapping);
}

/* The console's code page is shared with the shell, and outlasts the program. So it is left alone,
 * and what is not ASCII goes to the console as UTF-16. */
void put_character(FILE *stream, const void *bytes, size_t length)
{
    wchar_t wide[2];
    DWORD count = length > 1 && is_terminal(stream)
                      ? (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)length, wide, 2)
                      : 0;
    if (count == 0 || fflush(stream) != 0 ||
        !WriteConsoleW(handle_of(stream), wide, count, &count, NULL))
        fwrite(bytes, 1, length, stream);
}

/* A pipe has no other way to fail. */
bool reader_has_gone(FILE *stream)
{
    return GetFileType(handle_of(stream)) == FILE_TYPE_PIPE;
}

/* The name that it was started by may be a link, as those of winget are. */
bool program_path(char path[PATH_BYTES])
{
    DWORD length = GetModuleFileNameA(NULL, path, PATH_BYTES);
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    char target[PATH_BYTES];
    if (file != INVALID_HANDLE_VALUE) {
        DWORD resolved = GetFinalPathNameByHandleA(file, target, sizeof target, 0);
        if (CloseHandle(file) && resolved > 0 && resolved < sizeof target &&
            !path_resolve(target, path))
            return false;
    }
    for (char *at = path; length > 0 && (at = strchr(at, '\\'));)
        *at = '/';
    return length > 0 && length < PATH_BYTES;
}

bool random_seed(uint64_t *seed)
{
    unsigned high = 0, low = 0;
    bool drawn = rand_s(&high) == 0 && rand_s(&low) == 0;
    *seed = (uint64_t)high << 32 | low;
    return drawn;
}

/* isatty would say so of NUL too. */
bool is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

#endif
