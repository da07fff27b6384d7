/* A group of threads, with one lock and one condition. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct threads;
typedef void thread_fn(void *context);

#ifdef MTB_NO_THREADS

#define HAS_THREADS false
#define threads_new(most, run, context) ((void)(most), (void)(run), NULL)
#define threads_start(group) false
#define threads_join(group) (void)(group)
#define threads_lock(group) (void)(group)
#define threads_unlock(group) (void)(group)
#define threads_wait(group) (void)(group)
#define threads_wake(group) (void)(group)

#else

#define HAS_THREADS true

/* Has room for `most` threads, each of which will run that function. NULL when out of memory. */
struct threads *threads_new(size_t most, thread_fn *run, void *context);

/* Starts one more. False if the system refuses. */
bool threads_start(struct threads *group);

/* Waits for all of them to return, and frees the group. */
void threads_join(struct threads *group);

void threads_lock(struct threads *group);
void threads_unlock(struct threads *group);

/* Lets go of the lock until another thread calls threads_wake, or for a twentieth of a second. */
void threads_wait(struct threads *group);
void threads_wake(struct threads *group);

#endif
