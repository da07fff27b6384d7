#include "query/cli/crew.h"

#include <stdlib.h>

#include "format/base/arithmetic.h"
#include "format/base/clock.h"
#include "query/cli/advice.h"
#include "query/system/machine.h"

enum {
    /* What a thread needs for the long game of 3x5, from the last ply that is shipped. */
    THREAD_MEMORY = 32 << 20
};

static bool report_progress(void *context, const mtb_progress *progress)
{
    struct crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    meter_draw(&crew->meter, progress);
    bool goes_on = !crew->stopped && !crew->interrupted;
    pthread_mutex_unlock(&crew->lock);
    return goes_on;
}

static bool hire(struct crew *crew, struct hand *hand)
{
    hand->crew = crew;
    if (mtb_prober_new(crew->tables, &hand->prober) != MTB_OK)
        return false;
    mtb_prober_set_progress(hand->prober, report_progress, crew);
    return true;
}

/* Unless --memory is given, it grows with the threads, which would starve on a large machine. */
static void give_share(const struct crew *crew, mtb_prober *prober)
{
    uint64_t hands = crew->helper_count + 1, memory = crew->args->memory / hands;
    mtb_prober_set_memory(prober,
                          crew->args->given[OPT_MEMORY] ? memory : larger(memory, THREAD_MEMORY));
    mtb_prober_set_cache(prober, crew->args->cache / hands);
}

bool crew_open(struct crew *crew, mtb_tables *tables, const struct args *args)
{
    *crew = (struct crew){.args = args, .tables = tables, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!hire(crew, &crew->leader))
        return false;
    give_share(crew, crew->leader.prober);
    mtb_prober_set_search(crew->leader.prober, false);
    return true;
}

void crew_close(struct crew *crew)
{
    mtb_prober_free(crew->leader.prober);
    for (size_t i = 0; i < crew->helper_count; i++)
        mtb_prober_free(crew->helpers[i].prober);
    free(crew->helpers);
}

/* By default, no more threads than --memory can feed. False when out of memory. */
static bool hire_helpers(struct crew *crew)
{
    const struct args *args = crew->args;
    uint64_t fed = args->given[OPT_MEMORY] ? larger(args->memory / THREAD_MEMORY, 1) : MTB_MAX_THREADS;
    size_t hands = args->threads ? (size_t)args->threads : smaller((uint64_t)machine_cores(), fed);
    struct hand *helpers = crew->helpers = calloc(hands, sizeof *helpers);
    if (!helpers)
        return false;
    while (crew->helper_count + 1 < hands && hire(crew, &helpers[crew->helper_count]))
        crew->helper_count++;
    for (size_t i = 0; i < crew->helper_count; i++)
        give_share(crew, helpers[i].prober);
    if (crew->helper_count > 0)
        give_share(crew, crew->leader.prober);
    return crew->helper_count + 1 == hands;
}

void task_conclude(struct task *task, mtb_prober *prober, mtb_status status)
{
    task->status = status;
    if (status == MTB_OK)
        return;
    task->proved = *mtb_prober_progress(prober);
    error_set(&task->error, "%s", mtb_prober_error(prober));
    if (status == MTB_TIME_LIMIT && task->goal == BEST_SCORES &&
        task->proved.lower == task->proved.upper)
        advise(&task->error, "--margin-only skips the final scores");
    advise_on_status(&task->error, status);
    if (status != MTB_MISSING)
        return;
    int ply = mtb_ply(&task->position);
    while (mtb_find_table(prober, task->position.board, ply) == MTB_OK)
        ply++;
    advise_making_ply(&task->error, task->position.board, ply);
}

static mtb_status ask(mtb_prober *prober, struct task *task)
{
    if (task->goal == MARGIN)
        return mtb_margin(prober, &task->position, &task->answer);
    return mtb_best(prober, &task->position, task->goal == BEST_MARGIN ? MTB_MARGIN_ONLY : 0,
                    &task->answer);
}

bool crew_look_up(struct crew *crew, struct task *task)
{
    mtb_prober *prober = crew->leader.prober;
    if (crew->lent)
        mtb_prober_set_search(prober, false);
    crew->lent = false;
    mtb_prober_set_time_limit(prober, crew->args->time_limit);
    mtb_status status = ask(prober, task);
    task->done = status != MTB_MISSING || crew->args->given[OPT_NO_SEARCH];
    if (task->done)
        task_conclude(task, prober, status);
    else
        task->status = MTB_CANCELLED;
    return task->done;
}

/* mtb ships the first plies of the large boards, so to search those means that tables were lost. */
static void warn_of_long_search(struct crew *crew, const mtb_position *position)
{
    enum {
        LONG_EMPTIES = 12
    };
    mtb_board board = position->board;
    int ply = mtb_ply(position);
    if (crew->warned || board.rows * board.cols - ply <= LONG_EMPTIES ||
        crew->args->given[OPT_NO_SEARCH] ||
        mtb_find_table(crew->leader.prober, board, ply) != MTB_MISSING)
        return;
    crew->warned = true;
    complain("mtb", "warning: %s, so the search may be long; `mtb info` lists the tables found",
             mtb_prober_error(crew->leader.prober));
}

mtb_prober *crew_lend(struct crew *crew, const mtb_position *position)
{
    if (position)
        warn_of_long_search(crew, position);
    crew->lent = true;
    crew->stopped = false;
    meter_start(&crew->meter, NULL, 1);
    mtb_prober_set_search(crew->leader.prober, !crew->args->given[OPT_NO_SEARCH]);
    mtb_prober_set_time_limit(crew->leader.prober, crew->args->time_limit);
    return crew->leader.prober;
}

/* With the lock held. */
static void hand_over(struct crew *crew)
{
    const struct job *job = crew->job;
    for (; job->take && !crew->stopped && crew->taken < job->count && job->tasks[crew->taken].done;
         crew->taken++) {
        meter_erase(&crew->meter);
        crew->stopped = !job->take(job->context, crew->taken);
    }
}

/* The first task always begins, so that there are bounds to report. */
static void carry_out(const struct hand *hand, const struct job *job, struct task *task)
{
    const double instant = 1e-9; /* 0 would mean no limit */
    double left = job->deadline ? job->deadline - clock_seconds() : hand->crew->args->time_limit;
    bool late = job->deadline && left < instant;
    if (late && task > job->tasks) {
        task->status = FAIL(&task->error, MTB_TIME_LIMIT, "the search reached its time limit");
        return;
    }
    mtb_prober_set_time_limit(hand->prober, late ? instant : left);
    task_conclude(task, hand->prober, ask(hand->prober, task));
}

static void *work(void *context)
{
    struct hand *hand = context;
    struct crew *crew = hand->crew;
    const struct job *job = crew->job;
    pthread_mutex_lock(&crew->lock);
    while (crew->begun < job->count && !crew->stopped && !crew->interrupted) {
        size_t turn = crew->begun++;
        struct task *task = &job->tasks[turn];
        if (task->done)
            continue;
        pthread_mutex_unlock(&crew->lock);
        carry_out(hand, job, task);
        pthread_mutex_lock(&crew->lock);
        task->done = true;
        crew->meter.done += turn >= job->extra;
        crew->stopped |= !job->take && task->status != MTB_OK;
        hand_over(crew);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* A helper that cannot be started leaves its tasks to the others. */
static void work_together(struct crew *crew, size_t searches)
{
    size_t started = 0;
    while (started < crew->helper_count && started + 1 < searches &&
           pthread_create(&crew->helpers[started].thread, NULL, work, &crew->helpers[started]) == 0)
        started++;
    work(&crew->leader);
    while (started > 0)
        pthread_join(crew->helpers[--started].thread, NULL);
}

static const struct task *first_failure(const struct job *job)
{
    const struct task *found = NULL;
    for (const struct task *task = job->tasks; task < job->tasks + job->count; task++)
        if (task->status != MTB_OK &&
            (!found || (found->status == MTB_CANCELLED && task->status != MTB_CANCELLED)))
            found = task;
    return found;
}

const struct task *crew_run(struct crew *crew, const struct job *job)
{
    size_t searches = 0, counted = 0;
    for (size_t i = 0; i < job->count; i++) {
        struct task *task = &job->tasks[i];
        bool needs_search = !task->done && !crew_look_up(crew, task);
        searches += needs_search;
        counted += !needs_search && i >= job->extra;
        if (needs_search) {
            error_set(&task->error, "the search was stopped");
            warn_of_long_search(crew, &task->position);
        }
    }
    bool ready = searches < 2 || crew->helpers || hire_helpers(crew);
    for (struct task *task = job->tasks; !ready && task < job->tasks + job->count; task++) {
        task->status = task->done ? task->status : FAIL_MEMORY(&task->error);
        task->done = true;
    }
    (void)crew_lend(crew, NULL);
    meter_start(&crew->meter, job->noun, job->count - job->extra);
    crew->meter.done = counted;
    crew->job = job;
    crew->begun = crew->taken = 0;
    hand_over(crew);
    work_together(crew, searches);
    meter_erase(&crew->meter);
    return first_failure(job);
}
