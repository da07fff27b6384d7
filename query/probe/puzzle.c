/* Moves are tested in order of how good they look. Most positions then show a second win at once,
 * which ends their test, and the first move that fails is the trap. */
#include "query/probe/puzzle.h"

#include "base/clock.h"
#include "base/error.h"
#include "query/probe/answer.h"
#include "query/search/pv.h"
#include "query/search/root.h"

enum {
    /* The least common multiple of 1 to 16, which each count of ways to fill a line divides. */
    EXACT_SCALE = 720720
};

/* Sets means[k] to the mean product of k of the numbers, times EXACT_SCALE. One pick is left out.
 */
static void mean_products(const struct node *node, int left_out, int64_t means[MTB_MAX_SIDE + 1])
{
    int64_t sums[MTB_MAX_SIDE + 1] = {1}, ways[MTB_MAX_SIDE + 1] = {1};
    for (int pick = 0; pick < node->empties; pick++) {
        for (int k = MTB_MAX_SIDE; k > 0 && pick != left_out; k--) {
            sums[k] += sums[k - 1] * node->numbers[pick];
            ways[k] += ways[k - 1];
        }
    }
    for (int k = 0; k <= MTB_MAX_SIDE; k++)
        means[k] = ways[k] ? sums[k] * (EXACT_SCALE / ways[k]) : 0;
}

/* The mean total of some lines. The steps are from one line to the next, and along a line. */
static int64_t mean_score(const uint8_t *cells, int lines, int line_step, int length, int step,
                          const int64_t *means)
{
    int64_t total = 0;
    for (int line = 0; line < lines; line++) {
        int64_t product = 1;
        int empties = 0;
        for (int i = 0; i < length; i++) {
            int number = cells[line * line_step + i * step];
            product *= number ? number : 1;
            empties += !number;
        }
        total += product * means[empties];
    }
    return total;
}

/* A move, with the mover's mean margin over all fills after it, times EXACT_SCALE. */
struct contender {
    int64_t look;
    unsigned move;
};

/* Lists the first of each set of twins, best-looking first, and else by row, column and number. */
static size_t list_contenders(const struct search *search, mtb_position position,
                              struct contender *contenders)
{
    const struct node *root = &search->root;
    int rows = position.board.rows, cols = position.board.cols;
    int64_t means[MTB_MAX_CELLS][MTB_MAX_SIDE + 1];
    uint8_t moves[MTB_MAX_MOVES];
    size_t count = moves_in_order(root, node_distinct_cells(&search->geometry, root), moves);
    for (int pick = 0; pick < root->empties; pick++)
        mean_products(root, pick, means[pick]);
    for (size_t i = 0; i < count; i++) {
        int cell = move_cell(moves[i]), pick = move_pick(moves[i]);
        position.cells[cell] = root->numbers[pick];
        int64_t look = (mean_score(position.cells, rows, cols, cols, 1, means[pick]) -
                        mean_score(position.cells, cols, 1, rows, cols, means[pick])) *
                       node_sign(root);
        position.cells[cell] = 0;
        size_t at = i;
        for (; at > 0 && contenders[at - 1].look < look; at--)
            contenders[at] = contenders[at - 1];
        contenders[at] = (struct contender){look, moves[i]};
    }
    return count;
}

/* `par` is the value that would be a draw for the root's mover. */
static bool move_wins(struct search *search, unsigned move, int32_t par)
{
    struct node child;
    node_play(&search->geometry, &search->root, move, &child);
    return search_window(search, &child, -par - 1, -par) < -par;
}

/* The place of the only winning move, or `count` if there is none that will do. */
static size_t find_only_win(struct search *search, const struct contender *contenders, size_t count,
                            int32_t par, bool only_hard)
{
    size_t found = count;
    for (size_t i = 0; i < count && search->status == MTB_OK; i++) {
        if (move_wins(search, contenders[i].move, par)) {
            if (found < count || (only_hard && contenders[i].look == contenders[0].look))
                return count;
            found = i;
        } else if (i == 0 && search_window(search, &search->root, par, par + 1) == par) {
            return count; /* one test shows that no move wins */
        }
    }
    return found;
}

static void list_solutions(mtb_puzzle *puzzle, mtb_move first)
{
    mtb_board board = puzzle->position.board;
    for (int cell = 0; cell < board_cells(board); cell++) {
        mtb_move move = {(uint8_t)(cell / board.cols + 1), (uint8_t)(cell % board.cols + 1),
                         first.number};
        mtb_move twin = mtb_first_twin(&puzzle->position, move);
        if (twin.row == first.row && twin.col == first.col)
            puzzle->solutions[puzzle->solution_count++] = move;
    }
}

mtb_status puzzle_examine(mtb_prober *prober, bool only_hard, mtb_puzzle *puzzle)
{
    struct search *search = &prober->search;
    struct question question = prober_question(prober, &puzzle->position);
    struct contender contenders[MTB_MAX_MOVES];
    puzzle->solution_count = 0;
    prober_begin(prober, &question, clock_seconds());
    TRY(search_prepare_moves(search, &search->root, 1));
    size_t count = list_contenders(search, puzzle->position, contenders);
    if (count < 2)
        return MTB_OK;
    size_t win = find_only_win(search, contenders, count,
                               puzzle->handicap * node_sign(&search->root), only_hard);
    if (search->status != MTB_OK || win == count)
        return search->status;
    struct contender trap = contenders[win == 0];
    mtb_move solution = public_move(&search->geometry, &search->root, contenders[win].move);
    mtb_position trapped = puzzle->position;
    mtb_answer answer;
    puzzle->hard = trap.look > contenders[win].look;
    puzzle->trap = public_move(&search->geometry, &search->root, trap.move);
    TRY(mtb_play(&trapped, puzzle->trap, &prober->error));
    TRY(mtb_best(prober, &trapped, 0, &answer));
    puzzle->trap_reply = answer.move;
    puzzle->trap_margin = answer.margin;
    TRY(mtb_margin(prober, &puzzle->position, &answer));
    puzzle->margin = answer.margin;
    list_solutions(puzzle, solution);
    return MTB_OK;
}
