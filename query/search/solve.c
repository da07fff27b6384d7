/* Principal variation search: the first move is solved, and each other is only tested against it,
 * with a null window. Nearly all of the time goes on those tests, which the tactics speed up. */
#include "query/search/solve.h"

#include "format/random.h"

enum {
    MEMO_EMPTIES = 8,   /* smaller trees are searched sooner than they are looked up */
    SORTED_EMPTIES = 9, /* below this, only the first few moves are worth putting in order */
    SORTED_MOVES = 6,
    SHUFFLE_EMPTIES = 10,
    POLL_NODES = 4096,
};

static int32_t clamp(int32_t value, int32_t alpha, int32_t beta)
{
    return value < alpha ? alpha : value > beta ? beta : value;
}

struct picker {
    struct move_list list;
    int taken, scanned;
    float held; /* a move that a shuffle put off by one turn */
};

static float pick_move(struct search *search, const struct node *node, struct picker *picker)
{
    if (picker->taken++ >= SORTED_MOVES && node->empties < SORTED_EMPTIES) {
        while (picker->scanned < picker->list.count)
            if (picker->list.keys[picker->scanned++] != NO_MOVE)
                return picker->list.keys[picker->scanned - 1];
        return NO_MOVE;
    }
    float key = picker->held;
    picker->held = NO_MOVE;
    if (key != NO_MOVE)
        return key;
    key = search->tactics->take_best(&picker->list);
    if (!search->options.shuffle || node->empties < SHUFFLE_EMPTIES ||
        scramble(scramble(search->options.shuffle) + search->progress.nodes) % 2)
        return key;
    float second = search->tactics->take_best(&picker->list);
    picker->held = second == NO_MOVE ? NO_MOVE : key;
    return second == NO_MOVE ? key : second;
}

/* Returns alpha, raised if this child does better. */
static int32_t try_child(struct search *search, const struct node *child, int32_t alpha,
                         int32_t beta, bool first)
{
    int32_t value = -solve(search, child, first ? -beta : -alpha - 1, -alpha);
    if (!first && value > alpha && value < beta)
        value = -solve(search, child, -beta, -value);
    if (child->ply == search->root.ply + 1 && child->empties < search->top_empties &&
        value > alpha && search->status == MTB_OK)
        *(first_player_moves(search->root.ply) ? &search->progress.lower
                                               : &search->progress.upper) =
            value * node_sign(&search->root);
    return value;
}

static int32_t try_moves(struct search *search, const struct node *node, struct picker *picker,
                         int32_t alpha, int32_t beta)
{
    while (alpha < beta && search->status == MTB_OK) {
        float key = pick_move(search, node, picker);
        if (key == NO_MOVE)
            break;
        struct node child;
        node_play(&search->geometry, node, key_move(key), &child);
        alpha = try_child(search, &child, alpha, beta, picker->taken == 1);
    }
    return alpha;
}

/* As try_moves, where other threads may be at work. All of them take the first move together.
 * After that, a move that another has claimed is left to the end, when it is likely to be known. */
static int32_t try_shared_moves(struct search *search, const struct node *node,
                                struct picker *picker, int32_t alpha, int32_t beta)
{
    struct ledger *ledger = search->options.ledger;
    uint8_t queue[2 * MTB_MAX_MOVES];
    int queued = 0;
    for (float key; (key = pick_move(search, node, picker)) != NO_MOVE;)
        queue[queued++] = (uint8_t)key_move(key);
    uint64_t index = search_index(search, node);
    for (int i = 0, moves = queued; i < queued && alpha < beta && search->status == MTB_OK; i++) {
        struct bounds known = bounds_for_mover(ledger->known(ledger, node->ply, index), node->ply);
        if (known.lower >= beta || known.upper <= alpha || known.lower == known.upper)
            return clamp(known.lower, alpha, beta);
        struct node child;
        node_play(&search->geometry, node, queue[i], &child);
        uint64_t child_index = search_index(search, &child);
        bool claimed = ledger->claim(ledger, child.ply, child_index);
        if (claimed || i == 0 || i >= moves)
            alpha = try_child(search, &child, alpha, beta, i == 0);
        else
            queue[queued++] = queue[i];
        if (claimed)
            ledger->release(ledger, child.ply, child_index);
    }
    return alpha;
}

/* A long list takes milliseconds to build, which only a search from further up repays. */
static bool pairing_pays(const struct search *search, const struct node *node)
{
    return node->empties > ENDGAME_EMPTIES && node->empties <= MAX_PAIRING_EMPTIES &&
           (node->empties <= 8 || node->empties + 2 <= search->top_empties);
}

static int32_t expand(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    const struct geometry *geometry = &search->geometry;
    struct move_set set;
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
        set.ranks[cell] = (uint16_t)((1U << node->empties) - 1);
    if (node->empties >= SORTED_EMPTIES) {
        uint32_t repeats = node->empty & ~node_distinct_cells(geometry, node);
        for (; repeats; repeats &= repeats - 1)
            set.ranks[__builtin_ctz(repeats)] = 0;
    }
    if (alpha + 1 == beta && pairing_pays(search, node)) {
        const struct pairing *pairing = search_pairing(search, node->empties);
        if (!pairing || !search->tactics->strike_moves(geometry, node, pairing, beta, &set))
            return alpha;
    }
    struct picker picker;
    picker.taken = picker.scanned = 0;
    picker.held = NO_MOVE;
    search->tactics->rate_moves(geometry, node, &set, &picker.list);
    if (search->options.ledger && node->ply < search->options.ledger->max_ply)
        return try_shared_moves(search, node, &picker, alpha, beta);
    return try_moves(search, node, &picker, alpha, beta);
}

static bool in_ledger(const struct search *search, const struct node *node)
{
    return search->options.ledger && node->ply <= search->options.ledger->max_ply;
}

static int32_t expand_and_remember(struct search *search, const struct node *node, int32_t alpha,
                                   int32_t beta)
{
    struct ledger *ledger = in_ledger(search, node) ? search->options.ledger : NULL;
    uint64_t index = search_index(search, node);
    uint64_t key = memo_key(search->geometry.board, node->empties, index);
    struct bounds known =
        ledger ? ledger->known(ledger, node->ply, index) : memo_find(&search->memo, key);
    known = bounds_for_mover(bounds_meet(known, node_margin_bounds(&search->geometry, node)),
                             node->ply);
    if (known.lower >= beta || known.upper <= alpha || known.lower == known.upper)
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    int32_t value = expand(search, node, window.lower, window.upper);
    if (search->status != MTB_OK)
        return value;
    if (value > window.lower)
        known.lower = value;
    if (value < window.upper)
        known.upper = value;
    known = bounds_for_mover(known, node->ply);
    if (ledger)
        search->status = ledger->record(ledger, node->ply, index, known, search->error);
    else if (!memo_store(&search->memo, key, known))
        search_out_of_memory(search);
    return value;
}

static int32_t probe(struct search *search, const struct node *node)
{
    mtb_position position = node_position(&search->geometry, node);
    struct placement placement;
    (void)placement_of(&position, &placement);
    int32_t margin = 0;
    search->status =
        cache_read(search->cache, search->horizon, index_rank(&search->horizon->index, &placement),
                   &margin, search->error);
    return margin * node_sign(node);
}

int32_t solve(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    if (++search->progress.nodes % POLL_NODES == 0)
        search_poll(search);
    if (search->status != MTB_OK)
        return alpha;
    if (search->horizon && node->ply == search->horizon->header.id.ply)
        return clamp(probe(search, node), alpha, beta);
    if (node->empties >= MEMO_EMPTIES || in_ledger(search, node))
        return expand_and_remember(search, node, alpha, beta);
    /* One test of all 120 fills costs less than the probes of any table beyond. */
    if (node->empties == ENDGAME_EMPTIES && alpha + 1 == beta) {
        const struct endgame *endgame = search_endgame(search);
        return alpha + (endgame &&
                        search->tactics->endgame_reaches(&search->geometry, node, endgame, beta));
    }
    if (node->empties <= CLOSED_FORM_EMPTIES && !search->horizon)
        return clamp(node_closed_form(&search->geometry, node), alpha, beta);
    return expand(search, node, alpha, beta);
}
