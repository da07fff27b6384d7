/* Principal variation search, as negamax with fail-hard windows. Read it from the bottom up.
 *
 *     pvs             ends the search where a table or a formula gives the value
 *     search_with_tt  probes the transposition table, and stores what is proved
 *     expand          tries this game's shortcuts, and lists the moves that are left
 *     search_moves    the textbook's loop
 *
 * Nearly all of the time goes on null windows. Each is a test of whether the mover can reach a
 * goal, which is beta. */
#include "query/search/pvs.h"

#include "query/search/abdada.h"

enum {
    MAX_GREEDY_EMPTIES = 7,   /* up to here, a poor first move costs less than rating them all */
    MIN_TT_EMPTIES = 8,       /* smaller trees are searched sooner than they are looked up */
    MIN_DISTINCT_EMPTIES = 9, /* with fewer, two empty lines are rare */
    MIN_ETC_EMPTIES = 11, /* from here, looking up every child costs little beside searching one */
    MIN_LATE_PLY = 4,
    POLL_NODES = 4096,
};

/* ---- What is already proved, for the mover ---- */

/* Most lookups are of the smallest trees that get one, and those are met again soon or never. So
 * they have a table of their own, which stays in the processor's cache. It goes by the cells as
 * they are. A canonical index pays only early in the game, or near the root, which may be asked
 * again. */
static bool is_late(const struct search *search, const struct node *node)
{
    return node->empties == MIN_TT_EMPTIES && node->ply >= MIN_LATE_PLY &&
           node->ply > search->root.ply + 1 && !shared_holds(search->question.shared, node->ply);
}

static uint64_t tt_index(struct search *search, const struct node *node)
{
    return is_late(search, node) ? node_digits(&search->geometry, node)
                                 : search_index(search, node);
}

static struct tt *tt_for(struct search *search, const struct node *node)
{
    return is_late(search, node) ? &search->late_tt : &search->tt;
}

static struct bounds probe_bounds(struct search *search, const struct node *node, uint64_t index)
{
    struct shared_store *shared = search->question.shared;
    struct bounds known = NO_BOUNDS;
    if (shared_holds(shared, node->ply))
        known = shared->probe(shared, node->ply, index);
    known = bounds_meet(known, tt_probe(tt_for(search, node),
                                        tt_key(search->geometry.board, node->empties, index)));
    return bounds_for_mover(known, node->ply);
}

static void store_bounds(struct search *search, const struct node *node, uint64_t index,
                         struct bounds known)
{
    struct shared_store *shared = search->question.shared;
    bool is_shared = shared_holds(shared, node->ply);
    known = bounds_for_mover(known, node->ply);
    if (is_shared)
        search->status = shared->store(shared, node->ply, index, known, search->error);
    if (!is_shared || !shared->is_lossless)
        tt_store(tt_for(search, node), tt_key(search->geometry.board, node->empties, index), known);
}

/* The enhanced transposition cutoff: whether some move is already known to reach the goal. */
static bool has_known_cutoff(struct search *search, const struct node *node,
                             const struct move_set *set, int32_t goal)
{
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++) {
        for (unsigned picks = set->picks[cell]; picks; picks &= picks - 1) {
            struct node child;
            node_play(&search->geometry, node, move_of(cell, __builtin_ctz(picks)), &child);
            if (-probe_bounds(search, &child, tt_index(search, &child)).upper >= goal)
                return true;
        }
    }
    return false;
}

/* ---- The main loop ---- */

/* What a move of the root reaches is a bound on its margin, to report if the search is stopped. */
static void note_root_bound(struct search *search, const struct node *node, int32_t value)
{
    if (node->ply != search->root.ply || search->status != MTB_OK)
        return;
    if (first_player_moves(node->ply))
        search->progress.lower = value;
    else
        search->progress.upper = -value;
}

/* The final scores need each move that ties with the best, and a proof that a move is no better
 * than alpha does not tell that. A proof that it is worse costs about the same, and serves both
 * ends if the transposition table keeps the node's children. But a move that beats alpha is then
 * searched twice, so the likeliest moves get the usual test. */
static bool tests_for_tie(const struct search *search, const struct movepick *moves,
                          bool is_null_window)
{
    enum {
        LIKELY_BEST_MOVES = 4,
        LIKELY_CUTOFF_MOVES = 32 /* most null windows here end in a cutoff, often a late one */
    };
    int empties = moves->node->empties;
    return search->question.wants_scores && empties == search->top_empties &&
           empties - 1 >= MIN_TT_EMPTIES &&
           moves->taken > (is_null_window ? LIKELY_CUTOFF_MOVES : LIKELY_BEST_MOVES);
}

static int32_t search_moves(struct search *search, const struct node *node, struct movepick *moves,
                            int32_t alpha, int32_t beta)
{
    struct abdada abdada;
    bool is_parallel = abdada_begin(search, &abdada, node);
    while (alpha < beta && search->status == MTB_OK) {
        int move =
            is_parallel ? abdada_next(search, &abdada, moves, &alpha, beta) : movepick_next(moves);
        if (move == NO_MOVE)
            break;
        struct node child;
        node_play(&search->geometry, node, (unsigned)move, &child);

        /* The first move gets the whole window. Each other gets a null window, and is searched
         * again if it fails high. To catch a tie, the null window lies one point lower. */
        bool is_first = moves->taken == 1;
        int32_t null_alpha = tests_for_tie(search, moves, alpha + 1 == beta) ? alpha - 1 : alpha;
        int32_t value = -pvs(search, &child, is_first ? -beta : -null_alpha - 1, -null_alpha);
        if (!is_first && value > null_alpha && value < beta)
            value = -pvs(search, &child, -beta, -value);

        if (is_parallel)
            abdada_finish(search, &abdada, &child);
        if (value > alpha) {
            alpha = value;
            movepick_update_killers(moves, (unsigned)move);
            note_root_bound(search, node, value);
        }
    }
    return alpha;
}

/* ---- This game's shortcuts ---- */

/* The result of a null window, from a verdict that is not UNDECIDED. */
static int32_t value_of_verdict(struct search *search, enum verdict verdict, int32_t goal)
{
    if (verdict == NO_MEMORY)
        search_out_of_memory(search);
    return verdict == REACHES ? goal : goal - 1;
}

/* A long list of a pairing's fills takes milliseconds to build, which only a search from further up
 * repays. With four empty cells there is no pairing to try, but the greedy move still pays. */
static bool shortcuts_pay(const struct search *search, const struct node *node)
{
    return node->empties <= MAX_PAIRING_EMPTIES &&
           (node->empties <= 8 || node->empties + 2 <= search->top_empties);
}

/* If the mover is likely to reach the goal, the greedy move may do that. If not, a pairing may
 * prove that no move does. Moves that are shown to miss leave the set. */
static enum verdict try_greedy_and_pairing(struct search *search, const struct node *node,
                                           int32_t goal, struct move_set *set)
{
    struct eval eval;
    eval_init(&eval, &search->geometry, node, means_of(&search->means, node));
    if (eval.value >= goal) {
        if (node->empties > MAX_GREEDY_EMPTIES)
            return UNDECIDED;
        struct node child;
        node_play(&search->geometry, node, eval.greedy, &child);
        if (pvs(search, &child, -goal, 1 - goal) == -goal)
            return REACHES;
        move_set_remove(set, eval.greedy);
    }
    return prune_by_pairing(&search->shortcuts, &search->geometry, node, &eval, goal, set);
}

/* Where the board has a long game, that bounds the node and each of its moves. */
static int32_t expand_by_long_game(struct search *search, const struct node *node, int32_t alpha,
                                   int32_t beta)
{
    const struct geometry *geometry = &search->geometry;
    struct bounds known = long_game_bounds(&search->long_game, geometry, node);
    if (bounds_decide(known, alpha, beta))
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    struct movepick moves;
    movepick_init(&moves, &search->ordering, node);
    long_game_rate(&search->long_game, geometry, node, means_of(&search->means, node),
                   node_distinct_cells(geometry, node), window.lower, &moves.list);
    return search_moves(search, node, &moves, window.lower, window.upper);
}

static int32_t expand(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    const struct geometry *geometry = &search->geometry;
    if (geometry->long_lines && search_prepare_long_game(search, node))
        return expand_by_long_game(search, node, alpha, beta);
    struct move_set set =
        node_moves(node, node->empties >= MIN_DISTINCT_EMPTIES ? node_distinct_cells(geometry, node)
                                                               : node->empty);
    if (alpha + 1 == beta && shortcuts_pay(search, node)) {
        enum verdict verdict = try_greedy_and_pairing(search, node, beta, &set);
        if (verdict != UNDECIDED)
            return value_of_verdict(search, verdict, beta);
    }
    if (node->empties >= MIN_ETC_EMPTIES && has_known_cutoff(search, node, &set, beta))
        return beta;
    struct movepick moves;
    movepick_init(&moves, &search->ordering, node);
    moves.list.set = set;
    rate_moves(geometry, node, means_of(&search->means, node), &moves.list);
    return search_moves(search, node, &moves, alpha, beta);
}

/* ---- A node ---- */

static int32_t search_with_tt(struct search *search, const struct node *node, int32_t alpha,
                              int32_t beta)
{
    uint64_t index = tt_index(search, node);
    struct bounds known = probe_bounds(search, node, index);
    if (!is_late(search, node))
        known = bounds_meet(
            known, bounds_for_mover(node_margin_bounds(&search->geometry, node), node->ply));
    if (bounds_decide(known, alpha, beta))
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    int32_t value = expand(search, node, window.lower, window.upper);
    if (search->status != MTB_OK)
        return value;
    ASSERT(window.lower <= value && value <= window.upper);
    if (value > window.lower)
        known.lower = value;
    if (value < window.upper)
        known.upper = value;
    store_bounds(search, node, index, known);
    return value;
}

static int32_t probe_tablebase(struct search *search, const struct node *node)
{
    mtb_position position = node_position(&search->geometry, node);
    const struct tablebase *tablebase = search->question.tablebase;
    int32_t margin = 0;
    search->status = tablebase->probe(tablebase->context, &position, &margin);
    return margin * node_sign(node);
}

int32_t pvs(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    if (++search->progress.nodes % POLL_NODES == 0)
        search_poll(search);
    if (search->status != MTB_OK)
        return alpha;
    ASSERT(alpha < beta && node_is_sound(&search->geometry, node));
    if (node->ply == search->probe_ply)
        return clamp(probe_tablebase(search, node), alpha, beta);
    if (node->empties >= MIN_TT_EMPTIES)
        return search_with_tt(search, node, alpha, beta);
    /* One test of all 120 fills costs less than the probes of any table beyond. */
    if (node->empties == ENDGAME_EMPTIES && alpha + 1 == beta)
        return value_of_verdict(
            search, endgame_verdict(&search->shortcuts, &search->geometry, node, beta), beta);
    if (node->empties <= CLOSED_FORM_EMPTIES && search->probe_ply == NO_PROBE_PLY)
        return clamp(node_closed_form(&search->geometry, node), alpha, beta);
    return expand(search, node, alpha, beta);
}
