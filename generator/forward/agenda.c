#include "generator/forward/agenda.h"

#include <stdlib.h>

#include "query/search/order.h"

/* The mean value of a random fill after the likeliest move. */
static float estimate(const struct geometry *geometry, const mtb_position *position)
{
    struct node node;
    struct move_list list;
    node_init(geometry, position, &node);
    struct move_set set = node_moves(&node, node.empty);
    rate_moves(geometry, &node, &set, &list);
    return best_rating(&list);
}

static int compare_errands(const void *a, const void *b)
{
    float x = ((const struct errand *)a)->estimate, y = ((const struct errand *)b)->estimate;
    return (x > y) - (x < y);
}

bool agenda_init(struct agenda *agenda, const struct ply_index *index, const struct team *team)
{
    struct geometry geometry;
    geometry_init(&geometry, index->board);
    *agenda = (struct agenda){
        calloc(index->positions / (uint64_t)team->size + 1, sizeof *agenda->errands), 0};
    if (!agenda->errands)
        return false;
    for (uint64_t i = (uint64_t)team->rank; i < index->positions; i += (uint64_t)team->size) {
        mtb_position position;
        index_unrank(index, i, &position);
        agenda->errands[agenda->count++] = (struct errand){i, estimate(&geometry, &position)};
    }
    qsort(agenda->errands, agenda->count, sizeof *agenda->errands, compare_errands);
    return true;
}
