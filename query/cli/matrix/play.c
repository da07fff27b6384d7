/* `mtb play`: a game against perfect play. A handicap moves every outcome by the same amount, so it
 * changes who wins and never which move is best. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "query/cli/lines.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/session.h"

struct game {
    struct session *session;
    mtb_position positions[MTB_MAX_CELLS + 1]; /* by ply */
    mtb_move moves[MTB_MAX_CELLS];
    int first_ply, ply, cells;
    bool human_first, quit;
    struct lines input;
};

static bool human_moves(const struct game *game, int ply)
{
    return (ply % 2 == 0) == game->human_first;
}

/* Past twelve cells, the final scores would keep the player waiting for a tie-break. */
static unsigned flags_of(const struct game *game)
{
    return game->cells > 12 ? MTB_MARGIN_ONLY : answer_flags(game->session);
}

static mtb_status find_best(struct game *game, int ply, unsigned flags, mtb_answer *answer)
{
    fflush(stdout);
    return session_check(game->session,
                         mtb_best(game->session->prober, &game->positions[ply], flags, answer));
}

static mtb_status make_move(struct game *game, mtb_move move)
{
    mtb_position next = game->positions[game->ply];
    mtb_status status = mtb_play(&next, move, &game->session->error);
    if (status == MTB_OK) {
        game->moves[game->ply] = move;
        game->positions[++game->ply] = next;
    }
    return status;
}

static void put_result(const struct game *game, int32_t margin)
{
    int64_t lead = (margin - game->session->args.handicap) * (game->human_first ? 1 : -1);
    if (lead == 0)
        fputs("a draw", stdout);
    else
        printf("%s by %" PRId64, lead > 0 ? "you win" : "mtb wins", lead > 0 ? lead : -lead);
}

static void show_position(const struct game *game)
{
    const mtb_position *position = &game->positions[game->ply];
    putchar('\n');
    draw_board(position);
    if (game->ply == game->cells)
        return;
    fputs("Numbers left:", stdout);
    for (int number = 1; number <= game->cells; number++)
        if (!memchr(position->cells, number, (size_t)game->cells))
            printf(" %d", number);
    putchar('\n');
}

static mtb_status give_hint(struct game *game)
{
    mtb_answer answer;
    mtb_status status = find_best(game, game->ply, flags_of(game), &answer);
    if (status == MTB_OK) {
        printf("Best is %s, and then with best play: ", move_text(answer.move).text);
        put_result(game, answer.margin);
        puts(".");
    }
    return status;
}

static mtb_status show_all_moves(struct game *game)
{
    struct session *session = game->session;
    mtb_answer answer, moves[MTB_MAX_MOVES];
    size_t count;
    mtb_status status =
        session_check(session, mtb_moves(session->prober, &game->positions[game->ply],
                                         MTB_MARGIN_ONLY, &answer, moves, &count));
    for (size_t i = 0; status == MTB_OK && i < count; i++)
        moves[i].margin -= (int32_t)session->args.handicap;
    if (status == MTB_OK)
        draw_moves(&game->positions[game->ply], moves, count);
    return status;
}

static mtb_status undo(struct game *game)
{
    if (game->ply - 2 >= game->first_ply) {
        game->ply -= 2;
        return MTB_OK;
    }
    return FAIL(&game->session->error, MTB_BAD_INPUT, "you have no move to take back");
}

/* "r3c1=5", or the same three numbers with spaces between. */
static mtb_status take_move(struct game *game, const char *text)
{
    char row[4], col[4], number[4], extra, spelled[32];
    if (sscanf(text, "%3[0-9]%*[ ,]%3[0-9]%*[ ,]%3[0-9] %c", row, col, number, &extra) == 3) {
        (void)snprintf(spelled, sizeof spelled, "r%sc%s=%s", row, col, number);
        text = spelled;
    }
    mtb_move move;
    mtb_status status = mtb_parse_move(text, &move, &game->session->error);
    return status == MTB_OK ? make_move(game, move) : status;
}

static void put_instructions(void)
{
    puts("Type a move as r3c1=5 or 3 1 5 (row, column, number), or: hint, moves, undo, quit.");
}

static bool is_word(const char *text, const char *word)
{
    return strcasecmp(text, word) == 0 || (text[0] == word[0] && !text[1]);
}

static mtb_status obey(struct game *game, struct line line)
{
    char buffer[MAX_LINE_BYTES + 1];
    while (line.length > 0 && line.text[line.length - 1] == ' ')
        line.length--;
    memcpy(buffer, line.text, line.length);
    buffer[line.length] = '\0';
    const char *text = buffer + strspn(buffer, " ");
    if (is_word(text, "hint"))
        return give_hint(game);
    if (is_word(text, "moves"))
        return show_all_moves(game);
    if (is_word(text, "undo"))
        return undo(game);
    if (is_word(text, "quit"))
        game->quit = true;
    else if (!*text || strcmp(text, "help") == 0 || strcmp(text, "?") == 0)
        put_instructions();
    else
        return take_move(game, text);
    return MTB_OK;
}

/* Asks until the position changes. A slip, or a hint that runs out of time, does not end the game.
 */
static mtb_status human_turn(struct game *game)
{
    show_position(game);
    for (int ply = game->ply; ply == game->ply && !game->quit && !ferror(stdout);) {
        struct line line = {0};
        fputs("Your move: ", stdout);
        mtb_status status = lines_next(&game->input, &line, &game->session->error);
        if (status == MTB_OK && !line.text) {
            game->quit = true;
            putchar('\n');
        } else if (status == MTB_OK) {
            status = obey(game, line);
        }
        if (status == MTB_BAD_INPUT || status == MTB_TIME_LIMIT)
            (void)session_fail(game->session, status);
        else if (status != MTB_OK)
            return status;
    }
    return MTB_OK;
}

static mtb_status engine_turn(struct game *game)
{
    mtb_answer answer;
    mtb_status status = find_best(game, game->ply, flags_of(game), &answer);
    char text[MTB_POSITION_TEXT];
    if (status == MTB_TIME_LIMIT)
        printf("To go on from here: mtb play %s --side %s --handicap %" PRId64 " --time-limit 0\n",
               mtb_format_position(&game->positions[game->ply], text),
               game->human_first ? "first" : "second", game->session->args.handicap);
    if (status != MTB_OK)
        return status;
    printf("mtb plays %s.\n", move_text(answer.move).text);
    return make_move(game, answer.move);
}

/* A move loses the difference between the margins before and after it. */
static mtb_status review(struct game *game)
{
    mtb_answer before, after, end;
    int32_t total = 0;
    mtb_status status = find_best(game, game->ply, 0, &end);
    if (status != MTB_OK)
        return status;
    show_position(game);
    printf("Rows %" PRId32 ", columns %" PRId32, end.first_score, end.second_score);
    if (game->session->args.handicap)
        printf(" and a handicap of %" PRId64, game->session->args.handicap);
    fputs(": ", stdout);
    put_result(game, end.margin);
    puts(".\n");
    for (int ply = game->first_ply; ply < game->cells; ply++) {
        if (!human_moves(game, ply))
            continue;
        status = find_best(game, ply, flags_of(game), &before);
        if (status == MTB_OK)
            status = session_check(game->session, mtb_margin(game->session->prober,
                                                             &game->positions[ply + 1], &after));
        if (status != MTB_OK)
            return status;
        int32_t loss = abs(after.margin - before.margin);
        total += loss;
        printf("%3d. %-8s", ply + 1, move_text(game->moves[ply]).text);
        if (loss)
            printf("lost %" PRId32 "; best was %s\n", loss, move_text(before.move).text);
        else
            puts("perfect");
    }
    printf("Your moves lost %" PRId32 " in all.\n", total);
    return MTB_OK;
}

enum exit_code command_play(struct session *session)
{
    const struct args *args = &session->args;
    mtb_board board = has_option(session, OPT_BOARD) ? args->board : (mtb_board){3, 3};
    char empty[16];
    (void)snprintf(empty, sizeof empty, "%dx%d", board.rows, board.cols);
    const char *text = args->operand_count ? args->operands[0] : empty;
    mtb_position start;
    mtb_status status = read_position(session, text, strlen(text), &start);
    if (status != MTB_OK)
        return session_fail(session, status);
    struct game game = {.session = session, .cells = start.board.rows * start.board.cols};
    game.ply = game.first_ply = mtb_ply(&start);
    game.positions[game.ply] = start;
    game.human_first = has_option(session, OPT_SIDE) ? args->plays_first : game.ply % 2 == 0;
    printf("You are the %s player, and score the sum of the %s products.\n",
           game.human_first ? "first" : "second", game.human_first ? "row" : "column");
    if (args->handicap)
        printf("The second player starts with %" PRId64 " points.\n", args->handicap);
    put_instructions();
    while (status == MTB_OK && game.ply < game.cells && !game.quit && !ferror(stdout))
        status = human_moves(&game, game.ply) ? human_turn(&game) : engine_turn(&game);
    if (status == MTB_OK && game.ply == game.cells)
        status = review(&game);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
