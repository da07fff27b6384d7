/* Paths are in the process's code page, as they are for fopen. */
#include "base/clock.h"
#include "base/error.h"
#include "base/os/os.h"
#include "base/os/threads.h"

#ifdef SYSTEM_WINDOWS

#include <errno.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

double clock_seconds(void)
{
    LARGE_INTEGER now, per_second;
    (void)QueryPerformanceCounter(&now); /* neither can fail */
    (void)QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart / (double)per_second.QuadPart;
}

void error_set_system(mtb_error *error, const char *path, const char *action)
{
    char cause[128] = "unknown error";
    (void)strerror_s(cause, sizeof cause, errno);
    error_set(error, "%s: cannot %s: %s", path, action, cause);
}

/* ---- Files ---- */

/* Sets errno for the last failure, and returns it. */
static int errno_of_last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_DIRECTORY:
        return errno = ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return errno = EACCES;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return errno = ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
        return errno = ENOMEM;
    default:
        return errno = EIO;
    }
}

#define LONG_PREFIX L"\\\\?\\"
#define LONG_UNC_PREFIX L"\\\\?\\UNC\\"

/* The path in full, with no prefix. After the prefix \\?\, Windows would not resolve a / or a ".".
 */
static bool full_path(const char *path, wchar_t full[PATH_BYTES])
{
    wchar_t given[PATH_BYTES], *plain = given;
    if (!MultiByteToWideChar(CP_ACP, 0, path, -1, given, PATH_BYTES))
        return false;
    if (wcsncmp(given, LONG_UNC_PREFIX, 8) == 0)
        *(plain += 6) = L'\\';
    else if (wcsncmp(given, LONG_PREFIX, 4) == 0)
        plain += 4;
    DWORD length = GetFullPathNameW(plain, PATH_BYTES, full, NULL);
    if (length >= PATH_BYTES)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return length > 0 && length < PATH_BYTES;
}

struct long_path {
    wchar_t text[PATH_BYTES + 8];
};

/* Gives the path with the prefix that lifts the limit of 260 characters. */
static bool long_path_of(const char *path, struct long_path *result)
{
    wchar_t full[PATH_BYTES];
    if (!full_path(path, full))
        return false;
    bool is_share = full[0] == L'\\';
    wcscat(wcscpy(result->text, is_share ? LONG_UNC_PREFIX : LONG_PREFIX), full + 2 * is_share);
    return true;
}

enum path_kind path_kind(const char *path)
{
    struct long_path wide;
    DWORD attributes =
        long_path_of(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return errno_of_last_error() == ENOENT ? PATH_ABSENT : PATH_UNKNOWN;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

static bool to_narrow(const wchar_t *wide, char narrow[PATH_BYTES])
{
    return WideCharToMultiByte(CP_ACP, 0, wide, -1, narrow, PATH_BYTES, NULL, NULL) > 0;
}

bool path_resolve(const char *path, char resolved[PATH_BYTES])
{
    wchar_t full[PATH_BYTES];
    return (full_path(path, full) && to_narrow(full, resolved)) || !errno_of_last_error();
}

/* NTFS keeps its names in order. */
void folder_list(const char *folder, name_fn *visit, void *context)
{
    char text[PATH_BYTES];
    struct long_path pattern;
    WIN32_FIND_DATAW entry;
    (void)snprintf(text, sizeof text, "%s/*", folder);
    HANDLE listing =
        long_path_of(text, &pattern) ? FindFirstFileW(pattern.text, &entry) : INVALID_HANDLE_VALUE;
    if (listing == INVALID_HANDLE_VALUE)
        return;
    while (to_narrow(entry.cFileName, text) && visit(context, text) &&
           FindNextFileW(listing, &entry))
        continue;
    (void)FindClose(listing);
}

static mtb_status refuse_file(mtb_error *error, const char *path, const char *action)
{
    (void)errno_of_last_error();
    return FAIL_IO(error, path, action);
}

/* FILE_SHARE_DELETE lets the file be renamed while it is open, so that another can take its name.
 */
mtb_status file_open(const char *path, const char *name, struct file *file, mtb_error *error)
{
    LARGE_INTEGER size;
    if (path_kind(path) == PATH_FOLDER)
        return FAIL(error, MTB_NOT_A_TABLE, "%s: not a regular file", name);
    struct long_path wide;
    HANDLE handle = long_path_of(path, &wide)
                        ? CreateFileW(wide.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                      NULL, OPEN_EXISTING, 0, NULL)
                        : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE)
        return errno_of_last_error() == ENOENT ? MTB_MISSING : refuse_file(error, name, "open");
    if (!GetFileSizeEx(handle, &size)) {
        mtb_status status = refuse_file(error, name, "read");
        (void)CloseHandle(handle); /* the first failure is the one to report */
        return status;
    }
    *file = (struct file){(intptr_t)handle, (uint64_t)size.QuadPart};
    return MTB_OK;
}

bool file_close(struct file file)
{
    return CloseHandle((HANDLE)file.handle) || !errno_of_last_error();
}

int64_t file_read(struct file file, uint64_t offset, void *to, size_t size)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    if (ReadFile((HANDLE)file.handle, to, (DWORD)size, &count, &place) ||
        GetLastError() == ERROR_HANDLE_EOF)
        return count;
    (void)errno_of_last_error();
    return -1;
}

const void *file_map(struct file file)
{
    HANDLE section = CreateFileMappingA((HANDLE)file.handle, NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (!bytes)
        (void)errno_of_last_error();
    if (section)
        (void)CloseHandle(section); /* the view holds it open, and nothing was written */
    return bytes;
}

void file_unmap(const void *bytes, size_t size)
{
    (void)size, (void)UnmapViewOfFile(bytes);
}

void file_read_ahead(const void *bytes, size_t size, bool wanted)
{
    (void)bytes, (void)size, (void)wanted;
}

/* ---- The machine ---- */

uint64_t machine_memory(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX;
}

int machine_core_quota(void)
{
    return MTB_MAX_THREADS;
}

struct core_set machine_core_set(void)
{
    DWORD_PTR allowed, all;
    bool known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return known ? (struct core_set){{allowed}} : first_cores(64);
}

/* ---- Threads ---- */

#ifndef MTB_NO_THREADS

struct threads {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    thread_fn *run;
    void *context;
    size_t started;
    HANDLE list[];
};

struct threads *threads_new(size_t most, thread_fn *run, void *context)
{
    struct threads *group = malloc(sizeof *group + most * sizeof(HANDLE));
    if (group)
        *group = (struct threads){SRWLOCK_INIT, CONDITION_VARIABLE_INIT, run, context, 0};
    return group;
}

static unsigned __stdcall run_thread(void *context)
{
    struct threads *group = context;
    group->run(group->context);
    return 0;
}

bool threads_start(struct threads *group)
{
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, run_thread, group, 0, NULL);
    if (thread)
        group->list[group->started++] = thread;
    return thread != NULL;
}

/* The calls from here on fail only if they are misused. */

void threads_join(struct threads *group)
{
    for (size_t i = 0; i < group->started; i++) {
        (void)WaitForSingleObject(group->list[i], INFINITE);
        (void)CloseHandle(group->list[i]);
    }
    free(group);
}

void threads_lock(struct threads *group)
{
    AcquireSRWLockExclusive(&group->lock);
}

void threads_unlock(struct threads *group)
{
    ReleaseSRWLockExclusive(&group->lock);
}

void threads_wait(struct threads *group)
{
    (void)SleepConditionVariableSRW(&group->changed, &group->lock, 1000 / 20, 0);
}

void threads_wake(struct threads *group)
{
    WakeAllConditionVariable(&group->changed);
}

#endif
#endif
