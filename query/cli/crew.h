/* Answers questions about positions, on several threads where several need a search. Each thread
 * has a prober, with its share of --memory and --cache. Lookups stay on the calling thread. */
#ifndef QUERY_CLI_CREW_H
#define QUERY_CLI_CREW_H

#include <pthread.h>
#include <stdatomic.h>

#include "query/cli/args.h"
#include "query/cli/meter.h"

enum goal {
    MARGIN,
    BEST_MARGIN, /* a move that keeps it */
    BEST_SCORES  /* the best move, and the final scores */
};

struct task {
    mtb_position position;
    enum goal goal;
    bool done;
    mtb_status status; /* MTB_CANCELLED if it was stopped, or never began */
    mtb_answer answer;
    mtb_progress proved; /* after a search that failed */
    mtb_error error;     /* after any failure, with advice */
};

/* Some tasks to do together. */
struct job {
    struct task *tasks;
    size_t count;
    const char *noun; /* for the meter */
    size_t extra;     /* how many of the tasks the meter does not count */
    double deadline;  /* by clock_seconds; if 0, each task has --time-limit */
    /* Called for each task in order, once it is done, by one thread at a time. False stops the
     * rest. If this is NULL, any failure does. */
    bool (*take)(void *context, size_t task);
    void *context;
};

struct crew {
    const struct args *args;
    mtb_tables *tables;
    struct meter meter;
    atomic_bool interrupted; /* a signal handler may set this, to stop any search */

    struct hand {
        struct crew *crew;
        mtb_prober *prober;
        pthread_t thread;
    } leader, *helpers; /* the calling thread, and the others */
    size_t helper_count;
    bool warned; /* of a search that a shipped table would spare */
    bool lent;   /* the leader's prober may search */

    pthread_mutex_t lock; /* over the meter, and all that follows */
    const struct job *job;
    size_t begun, taken;
    bool stopped;
};

/* False when out of memory. Close it even then. It must not move afterwards. */
bool crew_open(struct crew *crew, mtb_tables *tables, const struct args *args);
void crew_close(struct crew *crew);

/* Does the task at once, unless it needs a search. Returns whether it is done. */
bool crew_look_up(struct crew *crew, struct task *task);

/* Does each task that is not done. Returns the first failure, passing over the tasks that it
 * stopped; NULL if there is none. */
const struct task *crew_run(struct crew *crew, const struct job *job);

/* The leader's prober, ready for one call that may search: from that position, unless it is NULL.
 */
mtb_prober *crew_lend(struct crew *crew, const mtb_position *position);

/* Keeps the outcome of a call with a prober in its task. */
void task_conclude(struct task *task, mtb_prober *prober, mtb_status status);

#endif
