/* `mtb play stones`. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "query/cli/prompt.h"
#include "query/cli/stones/verdict.h"

struct move {
    uint32_t from, to[2];
};

struct game {
    struct session *session;
    bool human_first, quit;
    struct move *moves; /* so far */
    size_t move_count, room;
    struct prompt prompt;
    struct piles piles;
};

static bool human_moves(const struct game *game)
{
    return (game->move_count % 2 == 0) == game->human_first;
}

/* The first pile that a stone can be taken from: the last pile's number if there is none. */
static uint32_t first_source(const struct piles *piles)
{
    uint32_t pile = 0;
    while (pile + 1 < piles->count && piles->sizes[pile] == 0)
        pile++;
    return pile;
}

/* `stones` is 1 to play the move, and -1 to take it back. */
static void shift(struct piles *piles, struct move move, int stones)
{
    piles->sizes[move.from] -= (uint64_t)stones;
    piles->sizes[move.to[0]] += (uint64_t)stones;
    piles->sizes[move.to[1]] += (uint64_t)stones;
}

static mtb_status make_move(struct game *game, struct move move)
{
    if (game->move_count == game->room) {
        struct move *moves = realloc(game->moves, (2 * game->room + 1) * sizeof *moves);
        if (!moves)
            return FAIL_MEMORY(&game->session->error);
        game->moves = moves;
        game->room = 2 * game->room + 1;
    }
    game->moves[game->move_count++] = move;
    shift(&game->piles, move, 1);
    return MTB_OK;
}

static mtb_status take_move(struct game *game, const char *text)
{
    mtb_error *error = &game->session->error;
    char words[3][24], extra;
    uint32_t piles[3];
    if (sscanf(text, "%23[0-9]%*[ ,\t]%23[0-9]%*[ ,\t]%23[0-9] %c", words[0], words[1], words[2],
               &extra) != 3)
        return FAIL(error, MTB_BAD_INPUT, "'%.40s' is not a move: write three piles, such as 0 1 2",
                    text);
    for (int i = 0; i < 3; i++) {
        piles[i] = (uint32_t)smaller(strtoull(words[i], NULL, 10), MTB_MAX_PILES);
        if (piles[i] >= game->piles.count)
            return FAIL(error, MTB_BAD_INPUT, "there is no pile %s: the last is %zu", words[i],
                        game->piles.count - 1);
    }
    if (piles[1] <= piles[0] || piles[2] <= piles[0])
        return FAIL(error, MTB_BAD_INPUT, "both stones must go to piles after pile %" PRIu32,
                    piles[0]);
    if (game->piles.sizes[piles[0]] == 0)
        return FAIL(error, MTB_BAD_INPUT, "pile %" PRIu32 " is empty", piles[0]);
    return make_move(game, (struct move){piles[0], {piles[1], piles[2]}});
}

static mtb_status undo(struct game *game)
{
    if (game->move_count < 2)
        return FAIL(&game->session->error, MTB_BAD_INPUT, "you have no move to take back");
    for (int i = 0; i < 2; i++)
        shift(&game->piles, game->moves[--game->move_count], -1);
    return MTB_OK;
}

static mtb_status give_hint(struct game *game, bool every_move)
{
    mtb_stones_answer answer;
    TRY(solve_piles(game->session, &game->piles, &answer));
    if (!answer.winning_moves)
        puts("Every move loses against best play.");
    else if (every_move)
        puts("These moves win:");
    else
        printf("%" PRIu32 " %" PRIu32 " %" PRIu32 " wins.\n", answer.from, answer.to[0],
               answer.to[1]);
    return every_move ? put_winning_moves(game->session, &game->piles) : MTB_OK;
}

static void put_instructions(void)
{
    puts("A move takes a stone from one pile, and adds one to each of two later piles, or\n"
         "two to one. Whoever cannot move loses.\n"
         "Type a move as its three piles, such as 0 1 2, or: hint, moves, undo, quit.");
}

static mtb_status handle_request(struct game *game, enum request request)
{
    if (request == ASK_MOVE)
        return take_move(game, game->prompt.text);
    if (request == ASK_HINT || request == ASK_MOVES)
        return give_hint(game, request == ASK_MOVES);
    if (request == ASK_UNDO)
        return undo(game);
    if (request == ASK_HELP)
        put_instructions();
    game->quit = request == ASK_QUIT;
    return MTB_OK;
}

static void show_piles(const struct piles *piles)
{
    for (int line = 0; line < 2; line++) {
        fputs(line ? "\nstones" : "\npile  ", stdout);
        for (size_t pile = 0; pile < piles->count; pile++) {
            uint64_t size = piles->sizes[pile];
            printf("  %*" PRIu64, snprintf(NULL, 0, "%" PRIu64, size > pile ? size : pile),
                   line ? size : pile);
        }
    }
    putchar('\n');
}

/* A slip does not end the game. */
static mtb_status human_turn(struct game *game)
{
    show_piles(&game->piles);
    for (size_t before = game->move_count;
         before == game->move_count && !game->quit && !ferror(stdout);) {
        enum request request;
        mtb_status status =
            prompt_ask(&game->prompt, "Your move: ", &request, &game->session->error);
        if (status == MTB_OK)
            status = handle_request(game, request);
        if (status == MTB_BAD_INPUT)
            (void)session_fail(game->session, status);
        else
            TRY(status);
    }
    return MTB_OK;
}

/* From a lost position it plays the smallest move, which leaves the most to go wrong. */
static mtb_status engine_turn(struct game *game)
{
    mtb_stones_answer answer;
    TRY(solve_piles(game->session, &game->piles, &answer));
    uint32_t from = first_source(&game->piles);
    struct move move = answer.winning_moves
                           ? (struct move){answer.from, {answer.to[0], answer.to[1]}}
                           : (struct move){from, {from + 1, from + 1}};
    printf("mtb plays %" PRIu32 " %" PRIu32 " %" PRIu32 ".\n", move.from, move.to[0], move.to[1]);
    return make_move(game, move);
}

static mtb_status play(struct game *game)
{
    const struct arguments *args = &game->session->args;
    char usual[] = "1 2 1 3 0";
    TRY(args->operand_count
            ? read_pile_arguments(args->operands, args->operand_count, &game->piles,
                                  &game->session->error)
            : read_pile_arguments((char *[]){usual}, 1, &game->piles, &game->session->error));
    game->human_first = side_is_first(game->session, true);
    put_instructions();
    while (first_source(&game->piles) + 1 < game->piles.count) {
        TRY(human_moves(game) ? human_turn(game) : engine_turn(game));
        if (game->quit || ferror(stdout))
            return MTB_OK;
    }
    show_piles(&game->piles);
    puts(human_moves(game) ? "You cannot move: mtb wins." : "mtb cannot move: you win.");
    return MTB_OK;
}

enum exit_code command_play_stones(struct session *session)
{
    struct game *game = calloc(1, sizeof *game);
    if (!game)
        return session_fail(session, FAIL_MEMORY(&session->error));
    game->session = session;
    mtb_status status = play(game);
    free(game->moves);
    free(game);
    return status == MTB_OK ? EXIT_DONE : session_fail(session, status);
}
