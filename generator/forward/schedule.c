#include "generator/forward/schedule.h"

#include <stdlib.h>

#include "query/search/long_game.h"

static double estimate(const struct geometry *geometry, const struct node *node)
{
    struct outlook outlook;
    if (node->empties == 0)
        return 0;
    outlook_init(&outlook, geometry, node);
    return outlook_value(&outlook);
}

/* Each number's long line as a digit, with the smallest number's first. */
static double long_game_order(const struct geometry *geometry, const struct node *node)
{
    uint64_t digits = 0;
    for (int cell = 0; cell < geometry->cells; cell++)
        if (node->cells[cell])
            digits |= (uint64_t)long_line_digit(geometry, cell)
                      << 2 * (MTB_MAX_CELLS - node->cells[cell]);
    return (double)digits;
}

static int compare_errands(const void *a, const void *b)
{
    double x = ((const struct errand *)a)->order, y = ((const struct errand *)b)->order;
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
        struct node node;
        position_at(index, i, &position);
        node_init(&geometry, &position, &node);
        double order = (geometry.long_lines ? long_game_order : estimate)(&geometry, &node);
        agenda->errands[agenda->count++] = (struct errand){i, order};
    }
    qsort(agenda->errands, agenda->count, sizeof *agenda->errands, compare_errands);
    return true;
}
