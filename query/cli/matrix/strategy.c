/* `mtb strategy`. It goes two plies at a time: it finds the side's move in each position, and every
 * reply to those moves makes the next round. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/base/arithmetic.h"
#include "query/cli/advice.h"
#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

enum {
    WHOLE_CELLS = 12, /* a larger board's whole strategy has billions of lines */
    MAX_ROUND = 100000000,
    JOB_TASKS = 4096
};

/* Positions of one ply. */
struct round {
    mtb_position *positions;
    size_t count;
    int ply;
};

struct walk {
    struct session *session;
    struct round round;
    size_t answered; /* so many of the round's positions have had their move played */
    struct task *tasks;
};

static int compare_positions(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(mtb_position));
}

/* Leaves one of each position up to swaps, in the order of their cells. */
static void sift(struct round *round)
{
    mtb_position *positions = round->positions;
    for (size_t i = 0; i < round->count; i++) {
        mtb_position legal = positions[i];
        uint64_t index;
        (void)mtb_canonical(&legal, &positions[i], &index, NULL);
    }
    qsort(positions, round->count, sizeof *positions, compare_positions);
    size_t kept = 1;
    for (size_t i = 1; i < round->count; i++)
        if (compare_positions(&positions[kept - 1], &positions[i]) != 0)
            positions[kept++] = positions[i];
    round->count = kept;
}

/* Lists the position after each move, and returns the end of the list. */
static mtb_position *list_children(const mtb_position *position, int cells, mtb_position *child)
{
    bool placed[MTB_MAX_CELLS + 1] = {false};
    for (int cell = 0; cell < cells; cell++)
        placed[position->cells[cell]] = true;
    for (int cell = 0; cell < cells; cell++) {
        for (int number = 1; number <= cells && !position->cells[cell]; number++) {
            if (placed[number])
                continue;
            *child = *position;
            child++->cells[cell] = (uint8_t)number;
        }
    }
    return child;
}

/* Replaces the round with the positions after every reply. */
static mtb_status play_replies(struct round *round, int cells, mtb_error *error)
{
    sift(round);
    size_t empties = (size_t)(cells - round->ply), count = round->count * empties * empties;
    if (count > MAX_ROUND) {
        error_set(error, "%s replies lead to ply %d, and the limit is %s", with_commas(count).text,
                  round->ply + 1, with_commas(MAX_ROUND).text);
        advise(error, "--plies %d stops before them", round->ply + 1);
        return MTB_NO_MEMORY;
    }
    mtb_position *children = malloc(count * sizeof *children), *end = children;
    if (!children)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < round->count; i++)
        end = list_children(&round->positions[i], cells, end);
    free(round->positions);
    *round = (struct round){children, count, round->ply + 1};
    return MTB_OK;
}

/* Prints a task's line, and plays its move. */
static bool take_move(void *context, size_t turn)
{
    struct walk *walk = context;
    const struct task *task = &walk->tasks[turn];
    char text[MTB_POSITION_TEXT];
    if (task->status != MTB_OK)
        return false;
    mtb_format_position(&task->position, text);
    if (has_option(walk->session, OPT_JSON)) {
        printf("{\"position\":\"%s\",\"move\":", text);
        put_json_move(task->answer.move);
        printf("},\"margin\":%" PRId32 "}\n", task->answer.margin);
    } else {
        printf("%s\t%s\t%" PRId32 "\n", text, move_text(task->answer.move).text,
               task->answer.margin);
    }
    (void)mtb_play(&walk->round.positions[walk->answered++], task->answer.move, NULL);
    return !ferror(stdout);
}

static enum exit_code report_position(struct session *session, const struct task *failure)
{
    struct task named = *failure;
    char text[MTB_POSITION_TEXT];
    error_set(&named.error, "the strategy stops at %s: %s",
              mtb_format_position(&failure->position, text), failure->error.message);
    return report_task(session, &named);
}

/* Replaces the round with the positions after the side's moves. */
static enum exit_code play_moves(struct walk *walk)
{
    struct round *round = &walk->round;
    sift(round);
    for (walk->answered = 0; walk->answered < round->count;) {
        struct job job = {walk->tasks, smaller(round->count - walk->answered, JOB_TASKS),
                          "positions", .take = take_move, .context = walk};
        for (size_t i = 0; i < job.count; i++) {
            job.tasks[i].position = round->positions[walk->answered + i];
            job.tasks[i].goal = BEST_MARGIN;
            job.tasks[i].done = false;
        }
        const struct task *failure = crew_run(&walk->session->crew, &job);
        if (ferror(stdout)) /* which closing the output reports */
            return EXIT_IO;
        if (failure)
            return report_position(walk->session, failure);
    }
    round->ply++;
    return EXIT_DONE;
}

/* Until the side has no turn left before ply `end`. */
static enum exit_code walk_to(struct walk *walk, int cells, int end)
{
    struct session *session = walk->session;
    bool replying = (walk->round.ply % 2 == 0) != session->args.plays_first;
    if (walk->round.ply + replying >= end)
        complain("mtb", "warning: that side has no move before ply %d", end);
    for (; walk->round.ply + replying < end; replying = true) {
        if (replying && play_replies(&walk->round, cells, &session->error) != MTB_OK)
            return session_fail(session, MTB_NO_MEMORY);
        enum exit_code code = play_moves(walk);
        if (code != EXIT_DONE)
            return code;
    }
    return EXIT_DONE;
}

enum exit_code command_strategy(struct session *session)
{
    mtb_position start;
    enum exit_code code = read_only_position(session, &start);
    if (code != EXIT_DONE)
        return code;
    int cells = start.board.rows * start.board.cols;
    bool cut = has_option(session, OPT_PLIES);
    if (!has_option(session, OPT_SIDE)) {
        error_set(&session->error, "say whose strategy: --side first or --side second");
        return session_fail_usage(session);
    }
    if (cells > WHOLE_CELLS && !cut) {
        error_set(&session->error, "above %d cells, say where to stop, such as --plies %d",
                  WHOLE_CELLS, mtb_ply(&start) + 4);
        return session_fail_usage(session);
    }
    struct walk walk = {session,
                        {malloc(sizeof start), 1, mtb_ply(&start)},
                        .tasks = malloc(JOB_TASKS * sizeof *walk.tasks)};
    if (walk.round.positions && walk.tasks) {
        walk.round.positions[0] = start;
        code = walk_to(&walk, cells, cut ? (int)smaller(session->args.plies, cells) : cells);
    } else {
        code = session_fail(session, FAIL_MEMORY(&session->error));
    }
    free(walk.round.positions);
    free(walk.tasks);
    return code;
}
