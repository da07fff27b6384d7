#include "query/search/root.h"

#include "base/error.h"
#include "query/search/pvs.h"

enum {
    /* From here, reading a table for each number placed costs little beside the search. */
    STORED_BOUND_EMPTIES = 10
};

/* What the table before the node's ply shows of its value for the mover. */
static struct bounds stored_bounds(struct search *search, const struct node *node)
{
    const struct tablebase *tablebase = search->question.tablebase;
    struct bounds known = NO_BOUNDS;
    if (search->status == MTB_OK && tablebase && node->empties >= STORED_BOUND_EMPTIES &&
        node->ply > 0 && node->ply != search->probe_ply) {
        mtb_position position = node_position(&search->geometry, node);
        search->status = tablebase->bound(tablebase->context, &position, &known);
    }
    return bounds_for_mover(known, node->ply);
}

int32_t search_window(struct search *search, const struct node *node, int32_t alpha, int32_t beta)
{
    if (search->status == MTB_OK)
        search->status = search_find_probe_ply(search, node->ply);
    search->top_empties = node->empties;
    struct bounds known = stored_bounds(search, node);
    if (bounds_decide(known, alpha, beta))
        return clamp(known.lower, alpha, beta);
    struct bounds window = bounds_meet(known, (struct bounds){alpha, beta});
    return pvs(search, node, window.lower, window.upper);
}

/* A full search proves nothing about the root until its first move is solved. Tests far from the
 * true value are cheap, so a long search that may be stopped starts with those, from both ends. */
static void bound_root_early(struct search *search)
{
    enum {
        LONG_SEARCH_EMPTIES = 13,
        CHEAP_NODES = 200000,
        STEPS = 4
    };
    if (search->root.empties < LONG_SEARCH_EMPTIES || !search->question.wants_early_bounds)
        return;
    mtb_progress *proved = &search->progress;
    int32_t sign = node_sign(&search->root);
    for (int tests = 0;
         (tests < 2 || proved->nodes < CHEAP_NODES) && proved->upper - proved->lower > STEPS;
         tests++) {
        int32_t step = (proved->upper - proved->lower) / STEPS;
        int32_t split = tests % 2 == 0 ? proved->lower + step : proved->upper - step;
        int32_t goal = sign > 0 ? split : 1 - split;
        bool reached = search_window(search, &search->root, goal - 1, goal) == goal;
        if (search->status != MTB_OK)
            return;
        if (reached == (sign > 0))
            proved->lower = split;
        else
            proved->upper = split - 1;
    }
}

mtb_status search_root(struct search *search, int32_t *margin)
{
    bound_root_early(search);
    struct bounds window = {search->progress.lower - 1, search->progress.upper + 1};
    window = bounds_for_mover(window, search->root.ply);
    int32_t value = search_window(search, &search->root, window.lower, window.upper);
    TRY(search->status);
    *margin = search->progress.lower = search->progress.upper = value * node_sign(&search->root);
    return MTB_OK;
}

static bool reaches(struct search *search, const struct node *node, int32_t goal)
{
    return search_window(search, node, goal - 1, goal) == goal;
}

/* One test settles it, if that is the test of the side that wins. */
int search_winner(struct search *search, const struct node *node, int32_t handicap)
{
    const int32_t most = 1 << 30; /* above any score, and no window overflows */
    int32_t sign = node_sign(node), par = clamp(handicap, -most, most) * sign;
    if (node->empties <= CLOSED_FORM_EMPTIES)
        return (search_window(search, node, par - 1, par + 1) - par) * sign;
    struct eval eval;
    eval_init(&eval, &search->geometry, node, means_of(&search->means, node));
    if (eval.value > par)
        return reaches(search, node, par + 1) ? sign : reaches(search, node, par) ? 0 : -sign;
    return !reaches(search, node, par) ? -sign : reaches(search, node, par + 1) ? sign : 0;
}
