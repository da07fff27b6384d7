/* Linked into copies of the programs with --wrap, to make one call fail.
 *
 * MTB_FAULT=KIND:N fails the Nth call of a kind: alloc, write (a full disk), sync, close or rename.
 * kill:N raises SIGKILL at the Nth write, sync or rename. MTB_TRACE=1 logs syncs and renames. Under
 * MPI, MTB_FAULT_RANK limits the fault to one rank. */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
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
WRAP(ssize_t, pwritev64, (int file, const struct iovec *pieces, int count, off_t offset),
     (file, pieces, count, offset), disk_strikes("write", ENOSPC), -1)
WRAP(int, fsync, (int file), (file), disk_strikes("sync", EIO), -1)
WRAP(int, rename, (const char *from, const char *to), (from, to), disk_strikes("rename", EIO), -1)
WRAP(int, close, (int file), (file), strikes("close", EIO), -1)
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
