/* windows.manifest makes UTF-8 the process's code page, for its arguments and its paths. */
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier) */

#include "format/system/program/program.h"

#ifdef SYSTEM_WINDOWS

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static UINT usual_code_page;

static void restore_code_page(void)
{
    (void)SetConsoleOutputCP(usual_code_page);
}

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
    usual_code_page = GetConsoleOutputCP();
    if (usual_code_page && SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_code_page); /* C guarantees room for 32 */
}

bool program_path(char *path, size_t size)
{
    DWORD length = GetModuleFileNameA(NULL, path, (DWORD)size);
    for (char *at = path; length > 0 && (at = strchr(at, '\\'));)
        *at = '/';
    return length > 0 && length < size;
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
