/* The commands that give one answer for a position: score, best, canon and line. */
#include <inttypes.h>

#include "query/cli/matrix/batch.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

/* printf would cost as much as the probe. */
static void put_number_line(int32_t number)
{
    char digits[12], *end = digits + sizeof digits, *at = end;
    uint32_t left = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    *--at = '\n';
    do
        *--at = (char)('0' + left % 10);
    while (left /= 10);
    at[-1] = '-';
    for (at -= number < 0; at < end; at++)
        putchar_unlocked(*at);
}

static void print_score(struct session *session, uint64_t input_line, const struct task *task)
{
    if (has_option(session, OPT_JSON)) {
        put_json_score(input_line, task);
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(input_line, task);
    } else {
        put_number_line(task->answer.margin);
    }
}

enum exit_code command_score(struct session *session)
{
    return answer_each(session, &(enum goal){MARGIN}, print_score);
}

static void print_best(struct session *session, uint64_t input_line, const struct task *task)
{
    if (has_option(session, OPT_JSON)) {
        put_json_best(input_line, task);
        puts("}");
    } else if (has_option(session, OPT_TSV)) {
        put_tsv(input_line, task);
    } else {
        struct number_text move = move_text(task->answer.move);
        printf("%s: ", task->answer.move.number ? move.text : "game over");
        put_outcome(&task->answer);
        putchar('\n');
    }
}

enum exit_code command_best(struct session *session)
{
    return answer_each(session, &(enum goal){best_goal(session)}, print_best);
}

static void print_canon(struct session *session, uint64_t input_line, const struct task *task)
{
    mtb_position canonical;
    uint64_t index;
    char text[MTB_POSITION_TEXT], canonical_text[MTB_POSITION_TEXT];
    (void)mtb_canonical(&task->position, &canonical, &index,
                        NULL); /* it was parsed, so it is legal */
    mtb_format_position(&canonical, canonical_text);
    if (has_option(session, OPT_JSON)) {
        put_json_start(input_line);
        printf("\"position\":\"%s\",\"canonical\":\"%s\",\"ply\":%d,\"index\":%" PRIu64 "}\n",
               mtb_format_position(&task->position, text), canonical_text, mtb_ply(&canonical),
               index);
    } else {
        puts(canonical_text);
    }
}

enum exit_code command_canon(struct session *session)
{
    return answer_each(session, NULL, print_canon);
}

static void put_json_line(const struct task *task, const mtb_move *line, size_t count)
{
    put_json_best(0, task);
    fputs(",\"line\":[", stdout);
    for (size_t i = 0; i < count; i++) {
        put_json_move(line[i]);
        fputs(i + 1 < count ? "}," : "}", stdout);
    }
    puts("]}");
}

static void put_text_line(const struct task *task, const mtb_move *line, size_t count)
{
    mtb_position position = task->position;
    put_verdict(&position, &task->answer);
    putchar('\n');
    for (size_t i = 0; i < count; i++) {
        printf("%3d. %-6s  %s\n%s", mtb_ply(&position) + 1, side_to_move(&position),
               move_text(line[i]).text, i + 1 < count ? "" : "\n");
        (void)mtb_play(&position, line[i], NULL); /* the library's moves are legal */
    }
    draw_board(&position);
}

enum exit_code command_line(struct session *session)
{
    struct task task = {.goal = best_goal(session)};
    enum exit_code code = read_only_position(session, &task.position);
    if (code != EXIT_DONE)
        return code;
    mtb_move line[MTB_MAX_CELLS];
    size_t count;
    mtb_prober *prober = crew_lend(&session->crew, &task.position);
    task_conclude(&task, prober,
                  mtb_line(prober, &task.position, task.goal == BEST_MARGIN ? MTB_MARGIN_ONLY : 0,
                           &task.answer, line, &count));
    meter_erase(&session->crew.meter);
    if (task.status != MTB_OK)
        return report_task(session, &task);
    (has_option(session, OPT_JSON) ? put_json_line : put_text_line)(&task, line, count);
    return EXIT_DONE;
}
