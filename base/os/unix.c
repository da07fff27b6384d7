/* GNU has a strerror_r of its own, which need not fill the buffer. This asks for POSIX's. */
#undef _GNU_SOURCE
#define _DEFAULT_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "base/clock.h"
#include "base/error.h"
#include "base/os/os.h"
#include "base/os/threads.h"

#ifdef SYSTEM_UNIX

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now); /* POSIX requires this clock */
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void error_set_system(mtb_error *error, const char *path, const char *action)
{
    char cause[128] = "unknown error";
    (void)strerror_r(errno, cause, sizeof cause);
    error_set(error, "%s: cannot %s: %s", path, action, cause);
}

/* ---- Files ---- */

enum path_kind path_kind(const char *path)
{
    struct stat about;
    if (stat(path, &about) == 0)
        return S_ISDIR(about.st_mode) ? PATH_FOLDER : PATH_FILE;
    if (errno != ENOENT && errno != ENOTDIR)
        return PATH_UNKNOWN;
    return lstat(path, &about) == 0 ? PATH_DEAD_LINK : PATH_ABSENT;
}

bool path_resolve(const char *path, char resolved[PATH_BYTES])
{
    _Static_assert(PATH_MAX <= PATH_BYTES, "realpath needs that much room");
    return realpath(path, resolved) != NULL;
}

void folder_list(const char *folder, name_fn *visit, void *context)
{
    struct dirent **entries = NULL;
    bool goes_on = true;
    for (int i = 0, count = scandir(folder, &entries, NULL, alphasort); i < count; i++) {
        goes_on = goes_on && visit(context, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

mtb_status file_open(const char *path, const char *name, struct file *file, mtb_error *error)
{
    /* O_NONBLOCK, so that a named pipe is refused and not waited for. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT || errno == ENOTDIR ? MTB_MISSING : FAIL_IO(error, name, "open");
    struct stat about;
    mtb_status status = fstat(descriptor, &about) != 0 ? FAIL_IO(error, name, "read")
                        : !S_ISREG(about.st_mode)
                            ? FAIL(error, MTB_NOT_A_TABLE, "%s: not a regular file", name)
                            : MTB_OK;
    if (status == MTB_OK)
        *file = (struct file){descriptor, (uint64_t)about.st_size};
    else
        (void)close(descriptor); /* the first failure is the one to report */
    return status;
}

bool file_close(struct file file)
{
    return close((int)file.handle) == 0;
}

int64_t file_read(struct file file, uint64_t offset, void *to, size_t size)
{
    ssize_t count;
    do
        count = pread((int)file.handle, to, size, (off_t)offset);
    while (count < 0 && errno == EINTR);
    return count;
}

const void *file_map(struct file file)
{
    void *bytes = mmap(NULL, file.size, PROT_READ, MAP_SHARED, (int)file.handle, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    file_read_ahead(bytes, file.size, false);
    return bytes;
}

void file_unmap(const void *bytes, size_t size)
{
    (void)munmap((void *)bytes, size);
}

void file_read_ahead(const void *bytes, size_t size, bool wanted)
{
    (void)madvise((void *)bytes, size, wanted ? MADV_NORMAL : MADV_RANDOM);
}

/* ---- Threads ---- */

#ifndef MTB_NO_THREADS

#include <pthread.h>

struct threads {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    thread_fn *run;
    void *context;
    size_t started;
    pthread_t list[];
};

struct threads *threads_new(size_t most, thread_fn *run, void *context)
{
    struct threads *group = malloc(sizeof *group + most * sizeof(pthread_t));
    if (group)
        *group =
            (struct threads){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, run, context, 0};
    return group;
}

static void *run_thread(void *context)
{
    struct threads *group = context;
    group->run(group->context);
    return NULL;
}

bool threads_start(struct threads *group)
{
    bool started = pthread_create(&group->list[group->started], NULL, run_thread, group) == 0;
    group->started += started;
    return started;
}

/* The calls from here on fail only if they are misused. */

void threads_join(struct threads *group)
{
    for (size_t i = 0; i < group->started; i++)
        (void)pthread_join(group->list[i], NULL);
    (void)pthread_cond_destroy(&group->changed);
    (void)pthread_mutex_destroy(&group->lock);
    free(group);
}

void threads_lock(struct threads *group)
{
    (void)pthread_mutex_lock(&group->lock);
}

void threads_unlock(struct threads *group)
{
    (void)pthread_mutex_unlock(&group->lock);
}

void threads_wait(struct threads *group)
{
    const long second = 1000000000;
    struct timespec until = {0};
    (void)timespec_get(&until, TIME_UTC);
    until.tv_nsec += second / 20;
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    (void)pthread_cond_timedwait(&group->changed, &group->lock, &until);
}

void threads_wake(struct threads *group)
{
    (void)pthread_cond_broadcast(&group->changed);
}

#endif
#endif
