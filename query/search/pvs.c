/* Principal variation search: the first move is solved, and each other is only tested against it,
 * with a null window. Nearly all of the time goes on those tests, which the shortcuts speed up. */
#include "query/search/pvs.h"

#include "query/search/store.h"

enum {
    GREEDY_EMPTIES = 7,   /* up to here, a poor first move costs less than rating them all */
    TT_EMPTIES = 8,       /* smaller trees are searched sooner than they are looked up */
    DISTINCT_EMPTIES = 9, /* with fewer, two empty lines are rare */
    RECALL_EMPTIES = 11,  /* from here, looking up every child costs little beside searching one */
    POLL_NODES = 4096,
};

/* A move of the root is a bound on its margin, to report if the search is stopped. */
static void note_root_reaches(struct search *search, int32_t value)
{
    if (first_player_moves(search->root.ply))
        search->progress.lower = value;
    else
        search->progress.upper = -value;
}

/* Returns alpha, raised if this child does better. */
static int32_t try_child(struct search *search, const struct node *child, int32_t alpha,
                         int32_t beta, bool first)
{
    int32_t value = -pvs(search, child, first ? -beta : -alpha - 1, -alpha);
    if (!first && value > alpha && value < beta)
        value = -pvs(search, child, -beta, -value);
    bool below_root = child->ply == search->root.ply + 1 && child->empties < search->top_empties;
    if (below_root && value > alpha && search->status == MTB_OK)
        note_root_reaches(search, value);
    return value;
}

static int32_t try_moves(struct search *search, const struct node *node, struct movepick *movepick,
                         int32_t alpha, int32_t beta)
{
    for (int move;
         alpha < beta && search->status == MTB_OK && (move = movepick_next(movepick)) != NO_MOVE;) {
        struct node child;
        node_play(&search->geometry, node, (unsigned)move, &child);
        int32_t value = try_child(search, &child, alpha, beta, movepick->taken == 1);
        if (value > alpha)
            movepick_update_killers(movepick, (unsigned)move);
        alpha = value;
    }
    return alpha;
}

/* As try_moves, where other threads may be at work. All of them take the first move together.
 * After that, a move that another has claimed is put off to the end, when it is likely to be known.
 */
static int32_t try_shared_moves(struct search *search, const struct node *node,
                                struct movepick *movepick, int32_t alpha, int32_t beta)
{
    struct ledger *ledger = search->options.ledger;
    uint64_t index = search_index(search, node);
    uint8_t put_off[MTB_MAX_MOVES];
    for (int waiting = 0, resumed = 0; alpha < beta && search->status == MTB_OK;) {
        struct bounds known = recall(search, node, index);
        if (bounds_decide(known, alpha, beta))
            return clamp(known.lower, alpha, beta);
        int fresh = resumed ? NO_MOVE : movepick_next(movepick);
        if (fresh == NO_MOVE && resumed == waiting)
            break;
        unsigned move = fresh == NO_MOVE ? put_off[resumed++] : (unsigned)fresh;
        struct node child;
        node_play(&search->geometry, node, move, &child);
        uint64_t child_index = search_index(search, &child);
        bool first = movepick->taken == 1, claimed = ledger_claim(ledger, child.ply, child_index);
        if (!claimed && !first && !resumed) {
            put_off[waiting++] = (uint8_t)move;
            continue;
        }
        int32_t value = try_child(search, &child, alpha, beta, first);
        if (claimed)
            ledger_release(ledger, child.ply, child_index);
        if (value > alpha)
            movepick_update_killers(movepick, move);
        alpha = value;
    }
    return alpha;
}

/* Whether some move is already known to reach the goal. */
static bool recall_a_win(struct search *search, const struct node *node, const struct move_set *set,
                         int32_t goal)
{
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++) {
        for (unsigned picks = set->picks[cell]; picks; picks &= picks - 1) {
            struct node child;
            node_play(&search->geometry, node, move_of(cell, __builtin_ctz(picks)), &child);
            if (-recall(search, &child, search_index(search, &child)).upper >= goal)
                return true;
        }
    }
    return false;
}

/* A long list takes milliseconds to build, which only a search from further up repays. */
static bool pairing_pays(const struct search *search, const struct node *node)
{
    return node->empties > ENDGAME_EMPTIES && node->empties <= MAX_PAIRING_EMPTIES &&
           (node->empties <= 8 || node->empties + 2 <= search->top_empties);
}

/* The answer to a test, from a verdict that is not UNDECIDED. */
static int32_t abide_by(struct search *search, enum verdict verdict, int32_t goal)
{
    if (verdict == NO_MEMORY)
        search_out_of_memory(search);
    return verdict == REACHES ? goal : goal - 1;
}

/* Tries the quick way to the likelier answer. Moves that are shown to miss leave the set. */
static enum verdict try_shortcuts(struct search *search, const struct node *node, int32_t goal,
                                  struct move_set *set)
{
    struct eval eval;
    eval_init(&eval, &search->geometry, node);
    if (eval_value(&eval) < (float)goal)
        return prune_by_pairing(&search->shortcuts, &search->geometry, node, &eval, goal, set);
    if (node->empties > GREEDY_EMPTIES)
        return UNDECIDED;
    struct node child;
    node_play(&search->geometry, node, eval.greedy, &child);
    if (pvs(search, &child, -goal, 1 - goal) == -goal)
        return REACHES;
    set->picks[move_cell(eval.greedy)] &= (uint16_t) ~(1U << move_pick(eval.greedy));
    return UNDECIDED;
}

static int32_t try_picked(struct search *search, const struct node *node, struct movepick *movepick,
                          int32_t alpha, int32_t beta)
{
    return (ledger_for(search, node->ply + 1) ? try_shared_moves
                                              : try_moves)(search, node, movepick, alpha, beta);
}

static int32_t expand_by_long_game(struct search *search, const struct node *node, int32_t alpha,
                                   int32_t beta)
{
    const struct geometry *geometry = &search->geometry;
    struct bounds known = long_game_bounds(&search->long_game, geometry, node);
    if (bounds_decide(known, alpha, beta))
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    struct movepick movepick;
    movepick_init(&movepick, &search->ordering, node);
    long_game_rate(&search->long_game, geometry, node, node_distinct_cells(geometry, node),
                   window.lower, &movepick.list);
    return try_picked(search, node, &movepick, window.lower, window.upper);
}

static int32_t expand(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    const struct geometry *geometry = &search->geometry;
    if (geometry->long_lines && search_prepare_long_game(search, node))
        return expand_by_long_game(search, node, alpha, beta);
    struct move_set set =
        node_moves(node, node->empties >= DISTINCT_EMPTIES ? node_distinct_cells(geometry, node)
                                                           : node->empty);
    if (alpha + 1 == beta && pairing_pays(search, node)) {
        enum verdict verdict = try_shortcuts(search, node, beta, &set);
        if (verdict != UNDECIDED)
            return abide_by(search, verdict, beta);
    }
    if (node->empties >= RECALL_EMPTIES && recall_a_win(search, node, &set, beta))
        return beta;
    struct movepick movepick;
    movepick_init(&movepick, &search->ordering, node);
    rate_moves(geometry, node, &set, &movepick.list);
    return try_picked(search, node, &movepick, alpha, beta);
}

static int32_t expand_and_remember(struct search *search, const struct node *node, int32_t alpha,
                                   int32_t beta)
{
    uint64_t index = search_index(search, node);
    struct bounds known =
        bounds_meet(recall(search, node, index),
                    bounds_for_mover(node_margin_bounds(&search->geometry, node), node->ply));
    if (bounds_decide(known, alpha, beta))
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    int32_t value = expand(search, node, window.lower, window.upper);
    if (search->status != MTB_OK)
        return value;
    if (value > window.lower)
        known.lower = value;
    if (value < window.upper)
        known.upper = value;
    remember(search, node, index, known);
    return value;
}

static int32_t probe(struct search *search, const struct node *node)
{
    mtb_position position = node_position(&search->geometry, node);
    const struct tablebase *tablebase = &search->options.tablebase;
    int32_t margin = 0;
    search->status = tablebase->read(tablebase->context, &position, &margin);
    return margin * node_sign(node);
}

int32_t pvs(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    if (++search->progress.nodes % POLL_NODES == 0)
        search_poll(search);
    if (search->status != MTB_OK)
        return alpha;
    if (node->ply == search->probe_ply)
        return clamp(probe(search, node), alpha, beta);
    if (node->empties >= TT_EMPTIES || ledger_for(search, node->ply))
        return expand_and_remember(search, node, alpha, beta);
    /* One test of all 120 fills costs less than the probes of any table beyond. */
    if (node->empties == ENDGAME_EMPTIES && alpha + 1 == beta)
        return abide_by(search, endgame_verdict(&search->shortcuts, &search->geometry, node, beta),
                        beta);
    if (node->empties <= CLOSED_FORM_EMPTIES && search->probe_ply == NO_PROBE_PLY)
        return clamp(node_closed_form(&search->geometry, node), alpha, beta);
    return expand(search, node, alpha, beta);
}
