#include "query/search/abdada.h"

int abdada_next(struct search *search, struct abdada *abdada, struct movepick *movepick,
                int32_t *alpha, int32_t beta)
{
    struct shared_store *shared = search->question.shared;
    const struct node *node = movepick->node;
    struct bounds known =
        bounds_for_mover(shared->probe(shared, node->ply, search_index(search, node)), node->ply);
    if (bounds_decide(known, *alpha, beta)) {
        *alpha = clamp(known.lower, *alpha, beta);
        return NO_MOVE;
    }
    for (;;) {
        int move = abdada->resumed ? NO_MOVE : movepick_next(movepick);
        if (move == NO_MOVE && abdada->resumed == abdada->deferred)
            return NO_MOVE;
        move = move == NO_MOVE ? abdada->moves[abdada->resumed++] : move;
        struct node child;
        node_play(&search->geometry, node, (unsigned)move, &child);
        abdada->marked = search_index(search, &child);
        abdada->has_marked = !shared->mark_busy(shared, child.ply, abdada->marked, true);
        if (abdada->has_marked || movepick->taken == 1 || abdada->resumed)
            return move;
        abdada->moves[abdada->deferred++] = (uint8_t)move;
    }
}

void abdada_finish(struct search *search, const struct abdada *abdada, const struct node *child)
{
    struct shared_store *shared = search->question.shared;
    if (abdada->has_marked)
        (void)shared->mark_busy(shared, child->ply, abdada->marked, false);
}
