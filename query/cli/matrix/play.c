/* `mtb play`: the conversation of a matrix game. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "query/cli/matrix/chart.h"
#include "query/cli/matrix/draw.h"
#include "query/cli/matrix/game.h"
#include "query/cli/matrix/review.h"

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
    int64_t lead = ((int64_t)margin - game->handicap) * (game->human_first ? 1 : -1);
    if (lead == 0)
        fputs("a draw", stdout);
    else
        printf("%s by %" PRId64, lead > 0 ? "you win" : "mtb wins", lead > 0 ? lead : -lead);
}

static void show_position(const struct game *game)
{
    const mtb_position *position = &game->positions[game->ply];
    putchar('\n');
    draw_board(position, NULL);
    if (game->ply < game->cells)
        put_numbers_left(position);
}

static mtb_status give_hint(struct game *game)
{
    mtb_answer answer;
    TRY(game_best(game, game->ply, &answer));
    printf("Best is %s, and then with best play: ", move_text(answer.move).text);
    put_result(game, answer.margin);
    puts(".");
    return MTB_OK;
}

static mtb_status show_all_moves(struct game *game)
{
    mtb_answer moves[MTB_MAX_MOVES];
    size_t count;
    TRY(game_list_moves(game, moves, &count));
    draw_moves(&game->positions[game->ply], moves, count, game->handicap);
    return MTB_OK;
}

static mtb_status undo(struct game *game)
{
    int plies = human_moves(game, game->ply) ? 2 : 1;
    if (game->ply - plies < game->first_ply)
        return FAIL(&game->session->error, MTB_BAD_INPUT, "you have no move to take back");
    game->ply -= plies;
    return MTB_OK;
}

/* "r3c1=5", or the same three numbers with spaces between. */
static mtb_status take_move(struct game *game, const char *text)
{
    char row[24], col[24], number[24], extra, spelled[80];
    if (sscanf(text, "%23[0-9]%*[ ,]%23[0-9]%*[ ,]%23[0-9] %c", row, col, number, &extra) == 3) {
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

static mtb_status handle_request(struct game *game, enum request request)
{
    switch (request) {
    case ASK_MOVE:
        return take_move(game, game->prompt.text);
    case ASK_HINT:
        return give_hint(game);
    case ASK_MOVES:
        return show_all_moves(game);
    case ASK_UNDO:
        return undo(game);
    case ASK_HELP:
        put_instructions();
        break;
    case ASK_QUIT:
        game->quit = true;
    }
    return MTB_OK;
}

/* Asks until the position changes, or on mtb's turn until an empty line hands it back. A slip, or a
 * search that is stopped, does not end the game. */
static mtb_status converse(struct game *game)
{
    bool for_mtb = !human_moves(game, game->ply);
    show_position(game);
    for (int ply = game->ply; ply == game->ply && !game->quit && !ferror(stdout);) {
        enum request request;
        mtb_status status = prompt_ask(
            &game->prompt,
            for_mtb ? "mtb's move, or Enter to let it think again: " : "Your move: ", &request,
            &game->session->error);
        if (status == MTB_OK && for_mtb && !*game->prompt.text && request == ASK_HELP)
            break;
        if (status == MTB_OK)
            status = handle_request(game, request);
        if (status == MTB_BAD_INPUT || status == MTB_TIME_LIMIT || status == MTB_CANCELLED)
            (void)session_fail(game->session, status);
        else
            TRY(status);
    }
    return MTB_OK;
}

/* With every option that bears on the game, but no time limit. */
static void put_command_to_go_on(const struct game *game)
{
    static const enum option_id KEPT[] = {OPT_OPPONENT,  OPT_SEED,   OPT_MARGIN_ONLY, OPT_TABLES,
                                          OPT_NO_SEARCH, OPT_MEMORY, OPT_CACHE,       OPT_THREADS};
    char text[MTB_POSITION_TEXT];
    printf("To go on from here: mtb play %s --side %s --handicap %" PRId32 " --time-limit 0",
           mtb_format_position(&game->positions[game->ply], text),
           game->human_first ? "first" : "second", game->handicap);
    for (const enum option_id *id = KEPT; id < KEPT + sizeof KEPT / sizeof *KEPT; id++) {
        for (int i = 0; i < option(game->session, *id)->count; i++) {
            const struct option_spec *spec = &game->session->args.program->options[*id];
            printf(spec->value ? " --%s " : " --%s", spec->name);
            if (spec->value)
                put_shell_word(stdout, option(game->session, *id)->texts[i]);
        }
    }
    putchar('\n');
}

static mtb_status engine_turn(struct game *game)
{
    mtb_move move;
    mtb_status status = game_choose_move(game, &move);
    if (status == MTB_CANCELLED) {
        (void)session_fail(game->session, status);
        return converse(game);
    }
    if (status == MTB_TIME_LIMIT)
        put_command_to_go_on(game);
    TRY(status);
    printf("mtb plays %s.\n", move_text(move).text);
    return make_move(game, move);
}

static mtb_status finish(struct game *game)
{
    mtb_answer end;
    mtb_review review;
    TRY(game_best(game, game->ply, &end));
    show_position(game);
    printf("Rows %" PRId32 ", columns %" PRId32, end.first_score, end.second_score);
    if (game->handicap) {
        fputs(", and ", stdout);
        put_handicap(game->handicap);
    }
    fputs(": ", stdout);
    put_result(game, end.margin);
    puts(".\n");
    TRY(game_review(game, &review));
    put_review(&review);
    return MTB_OK;
}

static void introduce(const struct game *game)
{
    mtb_board board = game->positions[game->ply].board;
    printf("You are the %s player, and score the sum of the %s products.\n",
           game->human_first ? "first" : "second", game->human_first ? "row" : "column");
    if (game->handicap)
        printf("The %s player starts with %" PRIdMAX " point%s.\n",
               game->handicap > 0 ? "second" : "first", imaxabs(game->handicap),
               imaxabs(game->handicap) == 1 ? "" : "s");
    if (board.rows == 1 || board.cols == 1)
        puts("On this board no move changes the result.");
    else if (mtb_is_decided(board, 0) && !has_option(game->session, OPT_HANDICAP))
        printf("On this board the %s player wins however anyone plays.\nFor a real game, add "
               "--handicap even.\n",
               board.rows < board.cols ? "first" : "second");
    put_instructions();
}

static mtb_status play_to_end(struct game *game)
{
    while (game->ply < game->cells && !game->quit && !ferror(stdout))
        TRY(human_moves(game, game->ply) ? converse(game) : engine_turn(game));
    mtb_status status = game->ply == game->cells ? finish(game) : MTB_OK;
    return status == MTB_CANCELLED ? MTB_OK : status;
}

/* However the game ended. The record has the last line to itself. */
static void put_record(const struct game *game)
{
    char text[MTB_GAME_TEXT];
    mtb_game record = game_record(game);
    if (record.count > 0)
        printf("\nTo keep the game, copy this record. `mtb review` reads it.\n%s\n",
               mtb_format_game(&record, text));
}

static mtb_status play(struct game *game)
{
    struct session *session = game->session;
    const struct arguments *args = &session->args;
    mtb_board board = has_option(session, OPT_BOARD) ? session->board : (mtb_board){3, 3};
    char empty[16];
    (void)snprintf(empty, sizeof empty, "%dx%d", board.rows, board.cols);
    const char *text = args->operand_count ? args->operands[0] : empty;
    mtb_position start;
    TRY(read_position(session, text, strlen(text), &start));
    game->cells = start.board.rows * start.board.cols;
    game->ply = game->first_ply = mtb_ply(&start);
    game->positions[game->ply] = start;
    game->human_first = side_is_first(session, game->ply % 2 == 0);
    TRY(session_points(session, &start, &game->handicap));
    TRY(session_seed(session, &game->seed));
    introduce(game);
    mtb_status status = play_to_end(game);
    put_record(game);
    return status;
}

enum exit_code command_play(struct session *session)
{
    struct game *game = calloc(1, sizeof *game);
    if (!game)
        return session_fail(session, FAIL_MEMORY(&session->error));
    game->session = session;
    mtb_status status = play(game);
    free(game);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
