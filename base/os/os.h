/* All that the library needs of the operating system, with threads.h and the two functions that
 * base/clock.h and base/error.h declare. There is a file for each system: unix.c has what Linux and
 * macOS share. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/os/which.h"
#include "base/types.h"

/* ---- Files ---- */

enum path_kind {
    PATH_ABSENT,
    PATH_DEAD_LINK,
    PATH_FOLDER,
    PATH_FILE,   /* or anything else that is there */
    PATH_UNKNOWN /* errno says why */
};

enum path_kind path_kind(const char *path);

enum {
    PATH_BYTES = 4096
};

/* The path in full, which does not depend on the current folder. False, with errno set, on
 * failure. */
bool path_resolve(const char *path, char resolved[PATH_BYTES]);

/* Return false to stop the listing. */
typedef bool name_fn(void *context, const char *name);

/* Visits a folder's entries in order of name. A folder that cannot be listed has none. */
void folder_list(const char *folder, name_fn *visit, void *context);

/* A file that is open for reading. No child program inherits it. */
struct file {
    intptr_t handle;
    uint64_t size;
};

/* MTB_MISSING, with no message, if there is no such file. Messages call it `name`. */
mtb_status file_open(const char *path, const char *name, struct file *file, mtb_error *error);

/* False, with errno set, on failure. */
bool file_close(struct file file);

/* Reads by position, so threads may share the file. Returns how many bytes it read, which is 0 at
 * the file's end, or -1 with errno set. */
int64_t file_read(struct file file, uint64_t offset, void *to, size_t size);

/* Maps all of a file that is not empty, for reading at random. The mapping outlasts file_close.
 * NULL, with errno set, on failure. */
const void *file_map(struct file file);
void file_unmap(const void *bytes, size_t size);

/* Advice, which a system may ignore: whether a mapping is about to be read in order. */
void file_read_ahead(const void *bytes, size_t size, bool wanted);

/* ---- What the machine allows the process ---- */

/* Its memory, or less if the process's cgroup or its limit on addresses says so. */
uint64_t machine_memory(void);

/* The cores' worth of time that its cgroup allows, rounded up; MTB_MAX_THREADS at most. */
int machine_core_quota(void);

/* A bit for each core that the process may run on. */
struct core_set {
    uint64_t bits[MTB_MAX_THREADS / 64];
};

struct core_set machine_core_set(void);

static inline int core_set_count(struct core_set set)
{
    int count = 0;
    for (int i = 0; i < MTB_MAX_THREADS / 64; i++)
        count += __builtin_popcountll(set.bits[i]);
    return count;
}

/* The set of the first so many cores. */
static inline struct core_set first_cores(long count)
{
    struct core_set set = {{1}};
    for (long core = 0; core < count && core < MTB_MAX_THREADS; core++)
        set.bits[core / 64] |= UINT64_C(1) << core % 64;
    return set;
}
