#include "query/cli/matrix/sheet.h"

#include "format/base/clock.h"
#include "query/cli/advice.h"

static bool line_is_empty(const uint8_t *cell, int length, int step)
{
    for (int i = 0; i < length; i++)
        if (cell[i * step])
            return false;
    return true;
}

/* The first empty line, if this one is empty. The steps are from one line to the next, and along a
 * line. */
static int twin_line(const uint8_t *cells, int line, int line_step, int length, int step)
{
    if (!line_is_empty(cells + line * line_step, length, step))
        return line;
    int first = 0;
    while (!line_is_empty(cells + first * line_step, length, step))
        first++;
    return first;
}

int twin_cell(const mtb_position *position, int cell)
{
    int rows = position->board.rows, cols = position->board.cols;
    return twin_line(position->cells, cell / cols, cols, cols, 1) * cols +
           twin_line(position->cells, cell % cols, 1, rows, cols);
}

static mtb_move move_at(mtb_board board, int cell, int number)
{
    return (mtb_move){(uint8_t)(cell / board.cols + 1), (uint8_t)(cell % board.cols + 1),
                      (uint8_t)number};
}

static void add_task(struct sheet *sheet, const mtb_position *position, mtb_move move)
{
    size_t i = sheet->task_count++;
    sheet->tasks[i] = (struct task){.position = *position, .goal = MARGIN};
    sheet->found[i].move = move;
    sheet->has_margin[i] = false;
}

/* Says how far the work got, and not which of its searches was the last. */
static const struct task *explain_time_limit(struct sheet *sheet, double seconds, bool scoring)
{
    struct task *failure = &sheet->failure;
    size_t done = 0;
    for (size_t i = 1; i < sheet->task_count; i++)
        done += sheet->has_margin[i];
    failure->status = MTB_TIME_LIMIT;
    failure->proved = sheet->tasks[0].proved;
    if (sheet->has_margin[0])
        failure->proved.lower = failure->proved.upper = sheet->found[0].margin;
    error_set(
        &failure->error,
        "the search reached its time limit of %g s, with the margins of %zu of %zu different moves",
        seconds, done, sheet->task_count - 1);
    if (scoring)
        advise(&failure->error, "--margin-only skips the final scores");
    advise_on_status(&failure->error, MTB_TIME_LIMIT);
    return failure;
}

/* Runs the first `count` tasks, and keeps what they find. */
static const struct task *run(struct sheet *sheet, struct crew *crew, size_t count, bool scoring)
{
    struct job job = {sheet->tasks, count, scoring ? "final scores" : "moves", .extra = 1,
                      .deadline = sheet->deadline};
    const struct task *failure = crew_run(crew, &job);
    for (size_t i = 0; i < count; i++) {
        mtb_move move = sheet->found[i].move;
        if (sheet->tasks[i].status != MTB_OK)
            continue;
        sheet->found[i] = sheet->tasks[i].answer;
        sheet->found[i].move = move;
        sheet->has_margin[i] = true;
    }
    return failure && failure->status == MTB_TIME_LIMIT
               ? explain_time_limit(sheet, crew->args->time_limit, scoring)
               : failure;
}

/* The position's margin is its best move's, unless a table has a wrong value. */
static const struct task *check_margin(struct sheet *sheet)
{
    mtb_answer moves[MTB_MAX_MOVES];
    char text[MTB_POSITION_TEXT];
    if (sheet_moves(sheet, false, moves) == 0 || moves[0].margin == sheet->found[0].margin)
        return NULL;
    sheet->failure.status = FAIL(&sheet->failure.error, MTB_CORRUPT,
                                 "a table has a wrong value: no move bears out the margin of %s",
                                 mtb_format_position(&sheet->tasks[0].position, text));
    advise_on_status(&sheet->failure.error, MTB_CORRUPT);
    return &sheet->failure;
}

const struct task *sheet_find_margins(struct sheet *sheet, struct crew *crew,
                                      const mtb_position *position)
{
    int cells = position->board.rows * position->board.cols;
    sheet->deadline = crew->args->time_limit > 0 ? clock_seconds() + crew->args->time_limit : 0;
    sheet->task_count = 0;
    add_task(sheet, position, (mtb_move){0});
    for (int cell = 0; cell < cells; cell++) {
        for (int number = 1; number <= cells && twin_cell(position, cell) == cell; number++) {
            mtb_position next = *position;
            mtb_move move = move_at(position->board, cell, number);
            if (mtb_play(&next, move, NULL) == MTB_OK)
                add_task(sheet, &next, move);
        }
    }
    const struct task *failure = run(sheet, crew, sheet->task_count, false);
    return failure ? failure : check_margin(sheet);
}

const struct task *sheet_find_scores(struct sheet *sheet, struct crew *crew, bool of_moves)
{
    size_t count = of_moves ? sheet->task_count : 1;
    for (size_t i = 0; i < count; i++) {
        sheet->tasks[i].goal = BEST_SCORES;
        sheet->tasks[i].done = false;
    }
    return run(sheet, crew, count, true);
}

static bool is_better(bool first_moves, const mtb_answer *a, const mtb_answer *b)
{
    return a->margin == b->margin ? a->first_score > b->first_score
                                  : (a->margin > b->margin) == first_moves;
}

size_t sheet_moves(const struct sheet *sheet, bool with_twins, mtb_answer moves[MTB_MAX_MOVES])
{
    const mtb_position *position = &sheet->tasks[0].position;
    mtb_board board = position->board;
    bool first_moves = mtb_ply(position) % 2 == 0;
    size_t count = 0;
    for (int cell = 0; cell < board.rows * board.cols; cell++) {
        mtb_move twin = move_at(board, with_twins ? twin_cell(position, cell) : cell, 0);
        for (size_t i = 1; i < sheet->task_count; i++) {
            mtb_answer move = sheet->found[i];
            if (!sheet->has_margin[i] || move.move.row != twin.row || move.move.col != twin.col)
                continue;
            move.move = move_at(board, cell, move.move.number);
            size_t at = count++; /* insertion keeps equal moves in their order */
            for (; at > 0 && is_better(first_moves, &move, &moves[at - 1]); at--)
                moves[at] = moves[at - 1];
            moves[at] = move;
        }
    }
    return count;
}
