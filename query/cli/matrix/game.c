#include "query/cli/matrix/game.h"

#include <signal.h>
#include <stdlib.h>

#include "format/base/clock.h"
#include "format/base/random.h"

enum {
    TIE_BREAK_CELLS = 12
};

static atomic_bool *interrupted;

static void interrupt(int number)
{
    (void)number;
    *interrupted = true;
}

/* Returns the action to put back. */
static struct sigaction catch_interrupts(struct crew *crew)
{
    struct sigaction usual = {0}, ours = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    fflush(stdout);
    interrupted = &crew->interrupted;
    crew->interrupted = false;
    (void)sigaction(SIGINT, &ours, &usual); /* it fails only for a signal that does not exist */
    return usual;
}

static mtb_status conclude(struct game *game, const struct sigaction *usual,
                           const struct task *failure)
{
    (void)sigaction(SIGINT, usual, NULL);
    if (!failure)
        return MTB_OK;
    game->session->error = failure->error;
    return failure->status;
}

mtb_status game_ask(struct game *game, int ply, enum goal goal, mtb_answer *answer)
{
    struct crew *crew = &game->session->crew;
    bool plain = goal == BEST_SCORES && ply < game->cells &&
                 (game->cells > TIE_BREAK_CELLS || has_option(game->session, OPT_MARGIN_ONLY));
    struct task task = {.position = game->positions[ply], .goal = plain ? BEST_MARGIN : goal};
    struct sigaction usual = catch_interrupts(crew);
    mtb_status status =
        conclude(game, &usual, crew_run(crew, &(struct job){.tasks = &task, .count = 1}));
    *answer = task.answer;
    return status;
}

mtb_status game_list_moves(struct game *game, mtb_answer moves[MTB_MAX_MOVES], size_t *count)
{
    struct crew *crew = &game->session->crew;
    struct sigaction usual = catch_interrupts(crew);
    TRY(conclude(game, &usual,
                 sheet_find_margins(&game->sheet, crew, &game->positions[game->ply])));
    *count = sheet_moves(&game->sheet, false, moves);
    return MTB_OK;
}

/* The geometric mean of the longer lines' products, which sets the size of a mistake: 71 on 3x3. */
static int32_t typical_product(mtb_board board)
{
    int lines = board.rows < board.cols ? board.rows : board.cols;
    double all = 1;
    for (int number = 2; number <= board.rows * board.cols; number++)
        all *= number;
    int32_t root = 0;
    for (int32_t bit = 1 << 30; bit > 0; bit /= 2) {
        double power = 1;
        for (int i = 0; i < lines; i++)
            power *= root | bit;
        root |= power <= all ? bit : 0;
    }
    return root;
}

/* A weaker opponent picks at random among the moves that lose no more than its slack. */
mtb_status game_choose_move(struct game *game, mtb_move *move)
{
    static const int64_t SLACK_ON_3X3[] = {[GOOD] = 20, [CARELESS] = 100};
    enum opponent opponent = game->session->args.opponent;
    mtb_answer moves[MTB_MAX_MOVES];
    size_t count = 1, near = 1;
    TRY(opponent == PERFECT ? game_ask(game, game->ply, BEST_SCORES, moves)
                            : game_list_moves(game, moves, &count));
    int64_t slack = SLACK_ON_3X3[opponent] * typical_product(game->positions[game->ply].board) /
                    typical_product((mtb_board){3, 3});
    while (near < count && abs(moves[near].margin - moves[0].margin) <= slack)
        near++;
    *move = moves[scramble((uint64_t)(clock_seconds() * 1e9)) % near].move;
    return MTB_OK;
}
