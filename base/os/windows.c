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
    case ERROR_NOT_ENOUGH_MEMORY:
        return errno = ENOMEM;
    default:
        return errno = EIO;
    }
}

enum path_kind path_kind(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return errno_of_last_error() == ENOENT ? PATH_ABSENT : PATH_UNKNOWN;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

/* After the prefix \\?\, Windows would not take a / or a "." in a path, so the prefix goes. */
bool path_resolve(const char *path, char resolved[PATH_BYTES])
{
    char plain[PATH_BYTES];
    if (strncmp(path, "\\\\?\\UNC\\", 8) == 0)
        (void)snprintf(plain, sizeof plain, "\\\\%s", path + 8);
    else
        (void)snprintf(plain, sizeof plain, "%s",
                       path + (strncmp(path, "\\\\?\\", 4) == 0 ? 4 : 0));
    DWORD length = GetFullPathNameA(plain, PATH_BYTES, resolved, NULL);
    errno = length ? ENAMETOOLONG : errno_of_last_error();
    return length > 0 && length < PATH_BYTES;
}

/* NTFS keeps its names in order. */
void folder_list(const char *folder, name_fn *visit, void *context)
{
    char pattern[4096];
    WIN32_FIND_DATAA entry;
    (void)snprintf(pattern, sizeof pattern, "%s/*", folder);
    HANDLE listing = FindFirstFileA(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return;
    while (visit(context, entry.cFileName) && FindNextFileA(listing, &entry))
        continue;
    (void)FindClose(listing);
}

static mtb_status refuse_file(mtb_error *error, const char *path, const char *action)
{
    mtb_status status = errno_of_last_error() == ENOMEM ? MTB_NO_MEMORY : MTB_IO_ERROR;
    error_set_system(error, path, action);
    return status;
}

static mtb_status map_handle(const char *path, HANDLE file, struct mapped_file *mapped,
                             mtb_error *error)
{
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size))
        return refuse_file(error, path, "read");
    if (size.QuadPart == 0)
        return MTB_OK;
    HANDLE section = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0) : NULL;
    mtb_status status = bytes ? MTB_OK : refuse_file(error, path, "map");
    if (bytes)
        *mapped = (struct mapped_file){bytes, (size_t)size.QuadPart};
    if (section && !CloseHandle(section) && status == MTB_OK)
        status = refuse_file(error, path, "close");
    return status;
}

mtb_status file_map(const char *path, const char *name, struct mapped_file *mapped,
                    mtb_error *error)
{
    *mapped = (struct mapped_file){"", 0};
    if (path_kind(path) == PATH_FOLDER)
        return FAIL(error, MTB_NOT_A_TABLE, "%s: not a regular file", name);
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_RANDOM_ACCESS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return errno_of_last_error() == ENOENT ? MTB_MISSING : refuse_file(error, name, "open");
    mtb_status status = map_handle(name, file, mapped, error);
    if (!CloseHandle(file) && status == MTB_OK)
        status = refuse_file(error, name, "close");
    if (status != MTB_OK)
        file_unmap(*mapped);
    return status;
}

void file_unmap(struct mapped_file mapped)
{
    if (mapped.size > 0)
        (void)UnmapViewOfFile(mapped.bytes);
}

/* Windows does not let a mapped file be cut short, but a disk or a network can fail. */
bool mapped_copy(void *to, const void *from, size_t size)
{
    return ReadProcessMemory(GetCurrentProcess(), from, to, size, NULL);
}

void file_advise(struct mapped_file mapped, enum file_use use)
{
    (void)mapped, (void)use;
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
