#include "query/probe/pool.h"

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
 * item before `begun` is done, or in the chunk of exactly one thread. After a failure no chunk
 * begins, and later ones are stopped. Earlier ones go on, so that the failure that is reported is
 * the one that a lone thread would meet. */
struct pool {
    const struct job *job;
    struct progress *progress;
    mtb_prober *prober;
    struct threads *threads; /* NULL if the main thread is alone */
    mtb_progress before;     /* this job began */
    atomic_bool stopped;
    atomic_size_t failed_at; /* the first item of the earliest chunk that has failed, or SIZE_MAX */

    /* The lock guards the rest. */
    size_t arrived; /* threads, counting the main thread as the first */
    size_t begun, delivered;
    uint64_t done, nodes; /* of the finished chunks */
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

/* One thread's part in the job. Its prober reports to this, in place of the caller's callback. */
struct member {
    struct listener listener;
    struct pool *pool;
    mtb_prober *prober;
    size_t number, first; /* of the thread, and the first item of its chunk */
};

static bool is_open(const struct pool *pool)
{
    return !pool->stopped && pool->failed_at == SIZE_MAX;
}

/* Lets go of the lock while it works. False if there was nothing to do. */
static bool run_chunk(struct member *member)
{
    struct pool *pool = member->pool;
    mtb_prober *worker = member->prober;
    size_t first = pool->begun, end = end_of_chunk(pool);
    if (first == end || !is_open(pool))
        return false;
    pool->chunk_of[member->number] = member->first = first;
    pool->begun = end;
    unlock_pool(pool);
    uint64_t nodes = search_nodes(&worker->search);
    const struct listener *outer = worker->pool;
    worker->pool = &member->listener;
    mtb_status status = pool->job->work(pool->job->context, worker, first, end);
    worker->pool = outer;
    lock_pool(pool);
    pool->nodes += search_nodes(&worker->search) - nodes;
    if (status == MTB_OK) {
        pool->chunk_of[member->number] = SIZE_MAX;
        pool->done += end - first;
    } else if (status == MTB_CANCELLED) {
        pool->stopped = pool->stopped || first < pool->failed_at;
    } else if (first < pool->failed_at) {
        pool->failed_at = first;
        pool->failure = status;
        pool->message = worker->error;
        pool->missing_ply = mtb_prober_progress(worker)->missing_ply;
    }
    return true;
}

/* ---- The workers ---- */

static bool chunk_is_wanted(void *context, const mtb_progress *so_far)
{
    const struct member *member = context;
    (void)so_far;
    return !member->pool->stopped && member->first < member->pool->failed_at;
}

static void run_worker(void *context)
{
    struct pool *pool = context;
    threads_lock(pool->threads);
    size_t number = pool->arrived++;
    struct member member = {
        {chunk_is_wanted, &member}, pool, pool->prober->workers[number - 1], number};
    pool->chunk_of[number] = SIZE_MAX;
    while (is_open(pool) && pool->begun < pool->job->count)
        if (!run_chunk(&member))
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

static bool deliver_finished(struct pool *pool, size_t finished)
{
    const struct job *job = pool->job;
    bool goes_on = true;
    for (size_t item = pool->delivered; item < finished && goes_on; item++)
        goes_on = job->deliver(job->context, item);
    lock_pool(pool);
    pool->delivered = finished;
    unlock_pool(pool);
    return goes_on;
}

/* Does what only the main thread may do. `nodes` are those of its chunk so far. */
static void report_and_deliver(struct pool *pool, uint64_t nodes)
{
    const struct job *job = pool->job;
    mtb_progress *so_far = &pool->progress->so_far;
    lock_pool(pool);
    size_t finished = count_finished(pool);
    so_far->nodes = pool->before.nodes + pool->nodes + nodes;
    so_far->done =
        pool->before.done + (job->steps ? job->steps(job->context, pool->done) : pool->done);
    unlock_pool(pool);
    bool has_news = job->deliver && pool->delivered < finished;
    if (!pool->stopped && has_news && !deliver_finished(pool, finished))
        pool->stopped = true;
    if (!pool->stopped && finished < job->count && !progress_poll(pool->progress))
        pool->stopped = true;
}

static bool report_from_chunk(void *context, const mtb_progress *own)
{
    const struct member *member = context;
    member->pool->progress->so_far.lower = own->lower;
    member->pool->progress->so_far.upper = own->upper;
    report_and_deliver(member->pool, own->nodes);
    return chunk_is_wanted(context, own);
}

static void run_main_thread(struct pool *pool)
{
    struct member member = {{report_from_chunk, &member}, pool, pool->prober};
    for (size_t finished = 0;
         finished < smaller(pool->job->count, pool->failed_at) && !pool->stopped;) {
        lock_pool(pool);
        bool worked = run_chunk(&member);
        size_t now = count_finished(pool);
        if (!worked && now == finished && now < pool->failed_at && !pool->stopped)
            threads_wait(pool->threads);
        finished = count_finished(pool);
        unlock_pool(pool);
        report_and_deliver(pool, 0);
    }
}

mtb_status pool_run(struct progress *progress, const struct job *job)
{
    mtb_prober *prober = progress->prober;
    struct pool pool = {.job = job,
                        .progress = progress,
                        .prober = prober,
                        .before = progress->so_far,
                        .failed_at = SIZE_MAX,
                        .arrived = 1,
                        .chunk_of = {SIZE_MAX}};
    size_t threads = threads_for(job, prober);
    if (threads > 1)
        start_workers(&pool, threads - 1);
    run_main_thread(&pool);
    if (pool.threads) {
        threads_wake(pool.threads);
        threads_join(pool.threads);
        prober->in_job = false;
    }
    if (pool.failure == MTB_OK)
        return pool.stopped ? progress_cancelled(progress) : MTB_OK;
    prober->error = pool.message;
    progress->so_far.missing_ply = pool.missing_ply;
    prober_keep_progress(prober, progress->so_far);
    return pool.failure;
}
