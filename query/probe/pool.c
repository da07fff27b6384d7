#include "query/probe/pool.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/os/threads.h"
#include "query/probe/prober.h"

enum {
    THREAD_EFFORT = 8 * TURN_EFFORT /* for less, a thread is not worth starting */
};

/* A job in progress. */
struct run {
    const struct job *job;
    struct watch *watch;
    mtb_prober *lead;
    struct threads *threads; /* NULL if the lead is alone */
    atomic_bool stopped;

    /* The lock guards the rest. */
    size_t workers; /* that have arrived: the lead, and then its helpers */
    size_t begun, taken;
    uint64_t done, nodes;
    mtb_status failure;
    mtb_error message;               /* of the failure */
    size_t turn_of[MTB_MAX_THREADS]; /* the first item that each worker has in hand, or SIZE_MAX */
};

static void lock_run(struct run *run)
{
    if (run->threads)
        threads_lock(run->threads);
}

/* Whatever the holder has changed, another thread may be waiting for. */
static void unlock_run(struct run *run)
{
    if (run->threads) {
        threads_wake(run->threads);
        threads_unlock(run->threads);
    }
}

/* ---- With the lock held ---- */

/* How many items from the start are finished. */
static size_t count_finished(const struct run *run)
{
    size_t finished = run->begun;
    for (size_t worker = 0; worker < run->workers; worker++)
        finished = smaller(finished, run->turn_of[worker]);
    return finished;
}

/* Where the next turn would end: where it begins, if no item may begin now. A lone thread weighs
 * its turns too, because answers are handed over only once their turn is finished. */
static size_t end_of_turn(const struct run *run)
{
    const struct job *job = run->job;
    size_t limit = job->take ? smaller(job->count, run->taken + job->backlog) : job->count;
    size_t end = run->begun;
    for (uint64_t effort = 0; end < limit; end++) {
        effort += job->effort(job->context, end);
        if (effort > TURN_EFFORT && end > run->begun)
            break;
    }
    return end;
}

/* Lets go of the lock while it works. False if there was nothing to do. */
static bool take_turn(struct run *run, size_t number, mtb_prober *worker)
{
    size_t first = run->begun, end = end_of_turn(run);
    if (first == end)
        return false;
    run->turn_of[number] = first;
    run->begun = end;
    unlock_run(run);
    worker->search.progress.nodes = 0;
    mtb_status status = run->job->work(run->job->context, worker, first, end);
    lock_run(run);
    run->nodes += worker->search.progress.nodes;
    worker->search.progress.nodes = 0;
    if (status == MTB_OK) {
        run->turn_of[number] = SIZE_MAX;
        run->done += end - first;
    } else if (!atomic_exchange(&run->stopped, true)) {
        run->failure = status;
        run->message = worker->error;
    }
    return true;
}

/* ---- The helpers ---- */

static bool helper_may_go_on(void *context, const mtb_progress *progress)
{
    const struct run *run = context;
    (void)progress;
    return !run->stopped;
}

static void help(void *context)
{
    struct run *run = context;
    threads_lock(run->threads);
    size_t number = run->workers++;
    mtb_prober *helper = run->lead->team.helpers[number - 1];
    mtb_prober_set_progress(helper, helper_may_go_on, run);
    run->turn_of[number] = SIZE_MAX;
    while (!run->stopped && run->begun < run->job->count)
        if (!take_turn(run, number, helper))
            threads_wait(run->threads);
    unlock_run(run);
}

/* How many threads the work is worth. */
static size_t threads_for(const struct job *job, mtb_prober *lead)
{
    if (job->alone || job->count < 2 || lead->team.threads == 1)
        return 1;
    /* The team's size takes system calls, so it is asked for only if two threads would pay. */
    uint64_t effort = 0, most = 2;
    for (size_t item = 0; item < job->count && effort / THREAD_EFFORT < most; item++) {
        effort += job->effort(job->context, item);
        if (effort / THREAD_EFFORT >= 2)
            most = smaller(team_size(lead), job->count);
    }
    return larger(smaller(effort / THREAD_EFFORT, most), 1);
}

/* A thread that cannot be started leaves its work to the others. */
static void start_helpers(struct run *run, size_t count)
{
    run->threads = team_gather(run->lead) ? threads_new(count, help, run) : NULL;
    if (!run->threads)
        return;
    run->lead->team.at_work = true;
    while (count > 0 && threads_start(run->threads))
        count--;
}

/* ---- The lead ---- */

/* The caller may take long over an item, as when it prints into a pager. That time does not count
 * against the search that the lead has in hand. */
static bool hand_over(struct run *run, size_t finished)
{
    const struct job *job = run->job;
    bool goes_on = true;
    double started = clock_seconds();
    for (size_t item = run->taken; item < finished && goes_on; item++)
        goes_on = job->take(job->context, item);
    run->lead->search.started += clock_seconds() - started;
    lock_run(run);
    run->taken = finished;
    unlock_run(run);
    return goes_on;
}

/* Does what only the calling thread may do. `own` is how far the lead's own search has got. */
static bool attend(void *context, const mtb_progress *own)
{
    struct run *run = context;
    mtb_progress *progress = &run->watch->progress;
    lock_run(run);
    size_t finished = count_finished(run);
    *progress = (mtb_progress){progress->seconds, run->nodes + own->nodes, own->lower, own->upper,
                               run->done,         progress->total};
    unlock_run(run);
    bool has_news = run->job->take && run->taken < finished;
    if (!run->stopped && has_news && !hand_over(run, finished))
        run->stopped = true;
    if (!run->stopped && finished < run->job->count && !watch_allows(run->watch))
        run->stopped = true;
    return !run->stopped;
}

static void lead_the_work(struct run *run)
{
    for (size_t finished = run->job->first; finished < run->job->count && !run->stopped;) {
        lock_run(run);
        bool worked = take_turn(run, 0, run->lead);
        bool has_news = count_finished(run) > finished || run->stopped;
        if (!worked && !has_news)
            threads_wait(run->threads);
        finished = count_finished(run);
        unlock_run(run);
        (void)attend(run, &run->lead->search.progress);
    }
}

mtb_status job_run(struct watch *watch, const struct job *job)
{
    mtb_prober *lead = watch->prober;
    struct run run = {.job = job,
                      .watch = watch,
                      .lead = lead,
                      .workers = 1,
                      .turn_of = {SIZE_MAX},
                      .begun = job->first,
                      .taken = job->first,
                      .done = watch->progress.done,
                      .nodes = watch->progress.nodes};
    size_t threads = threads_for(job, lead);
    if (threads > 1)
        start_helpers(&run, threads - 1);
    mtb_prober_set_progress(lead, attend, &run);
    lead_the_work(&run);
    mtb_prober_set_progress(lead, watch->report, watch->context);
    if (run.threads) {
        threads_wake(run.threads);
        threads_join(run.threads);
        lead->team.at_work = false;
    }
    if (run.failure != MTB_OK && run.failure != MTB_CANCELLED) {
        lead->error = run.message;
        return run.failure;
    }
    return run.stopped ? watch_give_up(watch) : MTB_OK;
}
