#include "format/system/threads.h"

#ifndef MTB_NO_THREADS

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* Before 2.34, glibc has these two only for a program that is built with -pthread, which defines
 * _REENTRANT. Any other program must still link, and then has one thread. */
#if defined __GLIBC__ && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34 && !defined _REENTRANT
#pragma weak pthread_create
#pragma weak pthread_join
#define THREADS_ARE_LINKED (pthread_create != NULL)
#else
#define THREADS_ARE_LINKED true
#endif

struct threads {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    thread_fn *run;
    void *context;
    size_t started;
    pthread_t list[];
};

bool threads_exist(void)
{
    return THREADS_ARE_LINKED;
}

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
    while (group->started > 0)
        (void)pthread_join(group->list[--group->started], NULL);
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
