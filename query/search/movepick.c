#include "query/search/movepick.h"

#include "base/random.h"

enum {
    SORTED_EMPTIES = 9, /* below this, one move for each empty cell is worth putting in order */
    KILLER_EMPTIES = 8,
    SHUFFLE_EMPTIES = 10,
};

static uint32_t bits_of(float rating)
{
    uint32_t bits;
    memcpy(&bits, &rating, sizeof bits);
    return bits;
}

static float *rating_of(struct move_list *list, unsigned move)
{
    return &list->ratings[list->start[move_cell(move)] + move_pick(move)];
}

void promote_move(struct move_list *list, unsigned move, float bonus)
{
    float *rating = rating_of(list, move);
    uint32_t bits = (bits_of(*rating + bonus) & ~(uint32_t)MOVE_BITS) | move;
    memcpy(rating, &bits, sizeof bits);
}

static float best_rating(const struct move_list *list)
{
    float tops[RATING_LANES];
    memcpy(tops, list->ratings, sizeof tops);
    for (int at = RATING_LANES; at < list->count; at += RATING_LANES)
        for (int i = 0; i < RATING_LANES; i++)
            tops[i] = tops[i] > list->ratings[at + i] ? tops[i] : list->ratings[at + i];
#pragma GCC unroll 3
    for (int half = RATING_LANES / 2; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            tops[i] = tops[i] > tops[i + half] ? tops[i] : tops[i + half];
    return tops[0];
}

/* Each of these removes a move and returns it, or NO_MOVE. This one takes a given legal move. */
static int take_move(struct move_list *list, unsigned move)
{
    float *rating = rating_of(list, move);
    if (*rating == UNLISTED)
        return NO_MOVE;
    *rating = UNLISTED;
    move_set_remove(&list->set, move);
    return (int)move;
}

static int take_best(struct move_list *list)
{
    float best = best_rating(list);
    return best == UNLISTED ? NO_MOVE : take_move(list, bits_of(best) & MOVE_BITS);
}

static int take_any(struct movepick *movepick)
{
    for (; movepick->cells_left; movepick->cells_left &= movepick->cells_left - 1) {
        int cell = __builtin_ctz(movepick->cells_left);
        unsigned picks = movepick->list.set.picks[cell];
        if (picks)
            return take_move(&movepick->list, move_of(cell, __builtin_ctz(picks)));
    }
    return NO_MOVE;
}

static int take_killer(struct movepick *movepick, struct placing killer)
{
    const struct node *node = movepick->node;
    for (int pick = 0; pick < node->empties && (node->empty >> killer.cell & 1); pick++)
        if (node_number(node, pick) == killer.number)
            return take_move(&movepick->list, move_of(killer.cell, pick));
    return NO_MOVE;
}

/* Half of the time, takes the second best and leaves the best. */
static int take_shuffled(struct movepick *movepick)
{
    uint64_t *seed = &movepick->ordering->shuffle;
    *seed = scramble(*seed) | 1;
    struct move_list others = movepick->list;
    int move = take_best(&others), second = *seed >> 63 ? take_best(&others) : NO_MOVE;
    move = second == NO_MOVE ? move : second;
    return move == NO_MOVE ? move : take_move(&movepick->list, (unsigned)move);
}

int movepick_next(struct movepick *movepick)
{
    int empties = movepick->node->empties, nth = movepick->taken++;
    if (nth >= empties && empties < SORTED_EMPTIES)
        return take_any(movepick);
    if (nth >= 1 && nth <= KILLERS && empties >= KILLER_EMPTIES) {
        int move = take_killer(movepick, movepick->ordering->killers[empties][nth - 1]);
        if (move != NO_MOVE)
            return move;
    }
    if (movepick->ordering->shuffle && empties >= SHUFFLE_EMPTIES)
        return take_shuffled(movepick);
    return take_best(&movepick->list);
}

void movepick_update_killers(struct movepick *movepick, unsigned move)
{
    const struct node *node = movepick->node;
    if (movepick->taken == 1 || node->empties < KILLER_EMPTIES)
        return;
    struct placing *killers = movepick->ordering->killers[node->empties];
    struct placing killer = {(uint8_t)move_cell(move), node_number(node, move_pick(move))};
    int at = 0;
    while (at < KILLERS - 1 && memcmp(&killers[at], &killer, sizeof killer) != 0)
        at++;
    for (; at > 0; at--)
        killers[at] = killers[at - 1];
    killers[0] = killer;
}
