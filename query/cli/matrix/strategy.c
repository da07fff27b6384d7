/* `mtb strategy`. It goes two plies at a time: it finds the side's move in each position, and every
 * reply to those moves makes the next round. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "query/cli/advice.h"
#include "query/cli/matrix/boards.h"
#include "query/cli/matrix/call.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/fields.h"

enum {
    WHOLE_CELLS = 12, /* a larger board's whole strategy has billions of lines */
    MAX_ROUND = 100000000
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
    enum exit_code code; /* of what stopped the round */
};

static int compare_positions(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(mtb_position));
}

/* Leaves one of each position up to swaps, in the order of their cells. */
static void sift(struct round *round)
{
    mtb_position *positions = round->positions;
    for (size_t i = 0; i < round->count; i++)
        (void)mtb_canonical(&positions[i], &positions[i], NULL, NULL);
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
    uint64_t most = smaller(MAX_ROUND, mtb_machine_memory() / 2 / sizeof(mtb_position));
    if (count > most) {
        error_set(error, "%s replies lead to ply %d, and the limit is %s", with_commas(count).text,
                  round->ply + 1, with_commas(most).text);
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

static enum exit_code report_position(struct session *session, const mtb_result *result)
{
    mtb_result failure = with_advice(session, result, false);
    mtb_error named;
    char text[MTB_POSITION_TEXT];
    error_set(&named, "the strategy stops at %s: %s", mtb_format_position(result->position, text),
              failure.message);
    failure.message = named.message;
    return report_at(session, (struct origin){0}, &failure);
}

/* Prints a position's line, and plays its move. */
static bool take_move(void *context, const mtb_result *result)
{
    struct walk *walk = context;
    const mtb_answer *best = &result->answer;
    char text[MTB_POSITION_TEXT];
    meter_erase(&walk->session->meter);
    if (result->status != MTB_OK) {
        walk->code = report_position(walk->session, result);
        return false;
    }
    mtb_format_position(result->position, text);
    if (has_option(walk->session, OPT_JSON)) {
        printf("{\"position\":\"%s\",\"move\":", text);
        put_json_move(best->move);
        printf("},\"margin\":%" PRId32 "}\n", best->margin);
    } else {
        printf("%s\t%s\t%" PRId32 "\n", text, move_text(best->move).text, best->margin);
    }
    (void)mtb_play(&walk->round.positions[result->index], best->move, NULL);
    walk->code = end_of_answer(walk->session) ? EXIT_DONE : EXIT_IO;
    return walk->code == EXIT_DONE;
}

/* Replaces the round with the positions after the side's moves. */
static enum exit_code play_moves(struct walk *walk)
{
    struct session *session = walk->session;
    struct round *round = &walk->round;
    sift(round);
    begin_call(session, round->positions, "positions");
    mtb_status status = mtb_ask(session->prober, MTB_ASK_BEST_MARGIN, 0, round->positions,
                                round->count, take_move, walk);
    fflush(stdout);
    round->ply++;
    if (walk->code == EXIT_DONE && session_check(session, status) != MTB_OK)
        return session_fail(session, status);
    return walk->code;
}

/* Until the side has no turn left before ply `end`. */
static enum exit_code walk_to(struct walk *walk, int cells, int end)
{
    struct session *session = walk->session;
    bool replying = (walk->round.ply % 2 == 0) != side_is_first(session, true);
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
    enum exit_code code = read_single_position(session, &start, &(int32_t){0});
    if (code != EXIT_DONE)
        return code;
    int cells = start.board.rows * start.board.cols;
    bool cut = has_option(session, OPT_PLIES);
    if (!has_option(session, OPT_SIDE))
        return session_misuse(session, "say whose strategy: --side first or --side second");
    if (cells > WHOLE_CELLS && !cut) {
        error_set(&session->error, "above %d cells, say where to stop, such as --plies %d",
                  WHOLE_CELLS, mtb_ply(&start) + 4);
        return session_fail_usage(session);
    }
    struct walk walk = {session, {malloc(sizeof start), 1, mtb_ply(&start)}, EXIT_DONE};
    if (!walk.round.positions)
        return session_fail(session, FAIL_MEMORY(&session->error));
    walk.round.positions[0] = start;
    code = walk_to(&walk, cells,
                   cut ? (int)smaller(option(session, OPT_PLIES)->number, cells) : cells);
    free(walk.round.positions);
    return code;
}
