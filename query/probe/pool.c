#include "query/probe/pool.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/os/threads.h"
#include "query/probe/prober.h"

enum {
    THREAD_COST = 8 * CHUNK_COST /* for less, a thread is not worth starting */
};

/* The threads of one job. The main thread, which is the caller's, has this on its stack, and joins
 * the others before it returns. Only the main thread touches `progress`.
 *
 * Items are begun in order, and delivered in order: delivered <= count_finished() <= begun. Each
 * item before `begun` is done, or in the chunk of exactly one thread. */
struct pool {
    const struct job *job;
    struct progress *progress;
    mtb_prober *prober;
    struct threads *threads; /* NULL if the main thread is alone */
    atomic_bool stopped;

    /* The lock guards the rest. */
    size_t arrived; /* threads, counting the main thread as the first */
    size_t begun, delivered;
    uint64_t done, nodes;
    mtb_status failure;
    mtb_error message; /* of the failure */
    int missing_ply;
    size_t chunk_of[MTB_MAX_THREADS]; /* the first item that each worker has in hand, or SIZE_MAX */
};

static void lock_pool(struct pool *pool)
{
    if (pool->threads)
        threads_lock(pool->threads);
}

/* Whatever the holder has changed, another thread may be waiting for. */
static void unlock_pool(struct pool *pool)
{
    if (pool->threads) {
        threads_wake(pool->threads);
        threads_unlock(pool->threads);
    }
}

/* ---- With the lock held ---- */

/* How many items from the start are finished. */
static size_t count_finished(const struct pool *pool)
{
    size_t finished = pool->begun;
    for (size_t worker = 0; worker < pool->arrived; worker++)
        finished = smaller(finished, pool->chunk_of[worker]);
    ASSERT(pool->delivered <= finished && pool->begun <= pool->job->count);
    return finished;
}

/* Where the next chunk would end: where it begins, if no item may begin now. A lone thread works in
 * chunks too, because answers are delivered only once their chunk is finished. */
static size_t end_of_chunk(const struct pool *pool)
{
    const struct job *job = pool->job;
    size_t limit = job->deliver ? smaller(job->count, pool->delivered + job->backlog) : job->count;
    size_t end = pool->begun;
    for (uint64_t cost = 0; end < limit; end++) {
        cost += job->cost(job->context, end);
        if (cost > CHUNK_COST && end > pool->begun)
            break;
    }
    return end;
}

/* Lets go of the lock while it works. False if there was nothing to do. */
static bool run_chunk(struct pool *pool, size_t number, mtb_prober *worker)
{
    size_t first = pool->begun, end = end_of_chunk(pool);
    if (first == end)
        return false;
    pool->chunk_of[number] = first;
    pool->begun = end;
    unlock_pool(pool);
    worker->search.progress.nodes = 0;
    mtb_status status = pool->job->work(pool->job->context, worker, first, end);
    lock_pool(pool);
    pool->nodes += worker->search.progress.nodes;
    worker->search.progress.nodes = 0;
    if (status == MTB_OK) {
        pool->chunk_of[number] = SIZE_MAX;
        pool->done += end - first;
    } else if (!atomic_exchange(&pool->stopped, true)) {
        pool->failure = status;
        pool->message = worker->error;
        pool->missing_ply = worker->search.progress.missing_ply;
    }
    return true;
}

/* ---- The workers ---- */

static bool worker_may_go_on(void *context, const mtb_progress *so_far)
{
    const struct pool *pool = context;
    (void)so_far;
    return !pool->stopped;
}

static void run_worker(void *context)
{
    struct pool *pool = context;
    threads_lock(pool->threads);
    size_t number = pool->arrived++;
    mtb_prober *worker = pool->prober->workers[number - 1];
    mtb_prober_set_progress(worker, worker_may_go_on, pool);
    pool->chunk_of[number] = SIZE_MAX;
    while (!pool->stopped && pool->begun < pool->job->count)
        if (!run_chunk(pool, number, worker))
            threads_wait(pool->threads);
    unlock_pool(pool);
}

/* How many threads the work is worth. */
static size_t threads_for(const struct job *job, mtb_prober *prober)
{
    if (job->alone || job->count < 2 || prober->budget.threads == 1)
        return 1;
    /* Counting the cores takes system calls, so that is done only if two threads would pay. */
    uint64_t cost = 0, most = 2;
    for (size_t item = 0; item < job->count && cost / THREAD_COST < most; item++) {
        cost += job->cost(job->context, item);
        if (cost / THREAD_COST >= 2)
            most = smaller(prober_threads(prober), job->count);
    }
    return larger(smaller(cost / THREAD_COST, most), 1);
}

/* A thread that cannot be started leaves its work to the others. */
static void start_workers(struct pool *pool, size_t count)
{
    pool->threads =
        prober_ready_workers(pool->prober) ? threads_new(count, run_worker, pool) : NULL;
    if (!pool->threads)
        return;
    pool->prober->in_job = true;
    while (count > 0 && threads_start(pool->threads))
        count--;
}

/* ---- The main thread ---- */

/* The caller may take long over an item, as when it prints into a pager. That time does not count
 * against the search that the main thread has in hand. */
static bool deliver_finished(struct pool *pool, size_t finished)
{
    const struct job *job = pool->job;
    bool goes_on = true;
    double started = clock_seconds();
    for (size_t item = pool->delivered; item < finished && goes_on; item++)
        goes_on = job->deliver(job->context, item);
    pool->prober->search.started += clock_seconds() - started;
    lock_pool(pool);
    pool->delivered = finished;
    unlock_pool(pool);
    return goes_on;
}

/* Does what only the main thread may do. `own` is how far its own search has got. */
static bool report_and_deliver(void *context, const mtb_progress *own)
{
    struct pool *pool = context;
    mtb_progress *so_far = &pool->progress->so_far;
    lock_pool(pool);
    size_t finished = count_finished(pool);
    *so_far = (mtb_progress){so_far->seconds, pool->nodes + own->nodes,
                             own->lower,      own->upper,
                             pool->done,      so_far->total};
    unlock_pool(pool);
    bool has_news = pool->job->deliver && pool->delivered < finished;
    if (!pool->stopped && has_news && !deliver_finished(pool, finished))
        pool->stopped = true;
    if (!pool->stopped && finished < pool->job->count && !progress_poll(pool->progress))
        pool->stopped = true;
    return !pool->stopped;
}

static void run_main_thread(struct pool *pool)
{
    for (size_t finished = 0; finished < pool->job->count && !pool->stopped;) {
        lock_pool(pool);
        bool worked = run_chunk(pool, 0, pool->prober);
        bool has_news = count_finished(pool) > finished || pool->stopped;
        if (!worked && !has_news)
            threads_wait(pool->threads);
        finished = count_finished(pool);
        unlock_pool(pool);
        (void)report_and_deliver(pool, &pool->prober->search.progress);
    }
}

mtb_status pool_run(struct progress *progress, const struct job *job)
{
    mtb_prober *prober = progress->prober;
    struct pool pool = {.job = job,
                        .progress = progress,
                        .prober = prober,
                        .arrived = 1,
                        .chunk_of = {SIZE_MAX},
                        .done = progress->so_far.done,
                        .nodes = progress->so_far.nodes};
    size_t threads = threads_for(job, prober);
    if (threads > 1)
        start_workers(&pool, threads - 1);
    mtb_prober_set_progress(prober, report_and_deliver, &pool);
    run_main_thread(&pool);
    mtb_prober_set_progress(prober, progress->report, progress->context);
    if (pool.threads) {
        threads_wake(pool.threads);
        threads_join(pool.threads);
        prober->in_job = false;
    }
    if (pool.failure != MTB_OK && pool.failure != MTB_CANCELLED) {
        prober->error = pool.message;
        progress->so_far.missing_ply = pool.missing_ply;
        return pool.failure;
    }
    return pool.stopped ? progress_cancelled(progress) : MTB_OK;
}
