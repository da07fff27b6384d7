#include "query/search/movepick.h"

#include "base/random.h"

enum {
    SORTED_EMPTIES = 9, /* below this, only the first few moves are worth putting in order */
    SORTED_MOVES = 4,
    KILLER_EMPTIES = 8,
    SHUFFLE_EMPTIES = 10,
};

static int take_killer(struct picker *picker, struct killer killer)
{
    const struct node *node = picker->node;
    for (int pick = 0; pick < node->empties && (node->empty >> killer.cell & 1); pick++)
        if (node->unused[pick] == killer.number)
            return take_move(&picker->list, move_of(killer.cell, pick));
    return NO_MOVE;
}

/* Half of the time, takes the second best and leaves the best. */
static int take_shuffled(struct picker *picker)
{
    uint64_t *seed = &picker->habits->shuffle;
    *seed = scramble(*seed) | 1;
    struct move_list others = picker->list;
    int move = take_best(&others), second = *seed >> 63 ? take_best(&others) : NO_MOVE;
    move = second == NO_MOVE ? move : second;
    return move == NO_MOVE ? move : take_move(&picker->list, (unsigned)move);
}

int picker_next(struct picker *picker)
{
    int empties = picker->node->empties, turn = picker->taken++;
    if (turn >= SORTED_MOVES && empties < SORTED_EMPTIES)
        return take_any(&picker->list);
    if (turn >= 1 && turn <= KILLERS && empties >= KILLER_EMPTIES) {
        int move = take_killer(picker, picker->habits->killers[empties][turn - 1]);
        if (move != NO_MOVE)
            return move;
    }
    if (picker->habits->shuffle && empties >= SHUFFLE_EMPTIES)
        return take_shuffled(picker);
    return take_best(&picker->list);
}

void picker_praise(struct picker *picker, unsigned move)
{
    const struct node *node = picker->node;
    if (picker->taken == 1 || node->empties < KILLER_EMPTIES)
        return;
    struct killer *killers = picker->habits->killers[node->empties];
    struct killer killer = {(uint8_t)move_cell(move), node->unused[move_pick(move)]};
    int at = 0;
    while (at < KILLERS - 1 && memcmp(&killers[at], &killer, sizeof killer) != 0)
        at++;
    for (; at > 0; at--)
        killers[at] = killers[at - 1];
    killers[0] = killer;
}
