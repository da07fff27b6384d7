/* Linked into copies of the programs with --wrap, to make one call fail.
 *
 * MTB_FAULT=KIND:N strikes the Nth call of a kind. Under MPI, MTB_FAULT_RANK limits that to one
 * rank.
 *
 *     alloc, read, write (a full disk), sync, close, rename    it fails
 *     background     a sync in the background fails
 *     unsupported    a sync fails as where a file system cannot do it
 *     lose           a write is dropped, and says that it was done
 *     shorten        a file is emptied as it is read
 *     kill           SIGKILL, at a write, sync or rename
 *     interrupt      SIGINT, at a look at the clock
 *
 * MTB_TRACE=1 logs syncs, renames and advice on reading ahead. MTB_TICK=SECONDS is a clock that
 * moves that much at each look, whatever the machine's speed. */
#include <aio.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static bool strikes(const char *kind, int cause)
{
    static atomic_long calls;
    const char *fault = getenv("MTB_FAULT"), *victim = getenv("MTB_FAULT_RANK");
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    size_t length = strlen(kind);
    if (!fault || strncmp(fault, kind, length) != 0 ||
        (victim && rank && strcmp(victim, rank) != 0) ||
        ++calls != strtol(fault + length + 1, NULL, 10))
        return false;
    fprintf(stderr, "fault injected\n");
    errno = cause;
    return true;
}

static bool disk_strikes(const char *kind, int cause)
{
    if (getenv("MTB_TRACE"))
        fprintf(stderr, "%s\n", kind);
    if (strikes("kill", 0))
        (void)raise(SIGKILL);
    return strikes(kind, cause);
}

static ssize_t total_of(const struct iovec *pieces, int count)
{
    size_t total = 0;
    for (int i = 0; i < count; i++)
        total += pieces[i].iov_len;
    return (ssize_t)total;
}

static bool shortens(int file)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return strikes("shorten", 0) && truncate(path, 0) != 0;
}

static bool ticks(struct timespec *now)
{
    static atomic_long looks;
    const char *tick = getenv("MTB_TICK");
    if (strikes("interrupt", 0))
        (void)raise(SIGINT);
    if (!tick)
        return false;
    double seconds = (double)++looks * strtod(tick, NULL);
    *now = (struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    return true;
}

static bool traces_advice(int advice)
{
    if (getenv("MTB_TRACE") && (advice == MADV_RANDOM || advice == MADV_NORMAL))
        fputs(advice == MADV_RANDOM ? "random\n" : "ahead\n", stderr);
    return false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker sets the names.
 */
#define WRAP(type, name, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return (fails) ? (failure) : __real_##name arguments;                                      \
    }
#define NO_MEMORY strikes("alloc", ENOMEM)

WRAP(void *, malloc, (size_t size), (size), NO_MEMORY, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NO_MEMORY, NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), NO_MEMORY, NULL)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NO_MEMORY, NULL)
WRAP(void *, ZSTD_createCCtx, (void), (), NO_MEMORY, NULL)
WRAP(void *, ZSTD_createDCtx, (void), (), NO_MEMORY, NULL)
WRAP(void *, mmap64, (void *at, size_t size, int protection, int flags, int file, off_t offset),
     (at, size, protection, flags, file, offset), NO_MEMORY, MAP_FAILED)
WRAP(ssize_t, pread64, (int file, void *to, size_t size, off_t offset), (file, to, size, offset),
     shortens(file) || strikes("read", EIO), -1)
WRAP(int, madvise, (void *at, size_t size, int advice), (at, size, advice), traces_advice(advice),
     -1)
WRAP(int, clock_gettime, (clockid_t clock, struct timespec *now), (clock, now), ticks(now), 0)
WRAP(ssize_t, aio_return64, (struct aiocb * sync), (sync), strikes("background", EIO), -1)
WRAP(ssize_t, pwritev64, (int file, const struct iovec *pieces, int count, off_t offset),
     (file, pieces, count, offset), disk_strikes("write", ENOSPC) || strikes("lose", 0),
     errno ? -1 : total_of(pieces, count))
WRAP(int, fsync, (int file), (file), disk_strikes("sync", EIO) || strikes("unsupported", EINVAL),
     -1)
WRAP(int, rename, (const char *from, const char *to), (from, to), disk_strikes("rename", EIO), -1)
WRAP(int, close, (int file), (file), strikes("close", EIO), -1)
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
