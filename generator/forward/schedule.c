#include "generator/forward/schedule.h"

#include <stdlib.h>

#include "query/search/long_game.h"

static double estimate(const struct geometry *geometry, const struct node *node)
{
    struct means means;
    struct eval eval;
    if (node->empties == 0)
        return 0;
    means_init(&means, node);
    eval_init(&eval, geometry, node, &means);
    return eval.value;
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

static int compare_tasks(const void *a, const void *b)
{
    double x = ((const struct task *)a)->order, y = ((const struct task *)b)->order;
    return (x > y) - (x < y);
}

bool schedule_init(struct schedule *schedule, const struct ply_index *index,
                   const struct comm *comm)
{
    struct geometry geometry;
    geometry_init(&geometry, index->board);
    *schedule = (struct schedule){
        calloc(index->positions / (uint64_t)comm->size + 1, sizeof *schedule->tasks), 0};
    if (!schedule->tasks)
        return false;
    for (uint64_t i = (uint64_t)comm->rank; i < index->positions; i += (uint64_t)comm->size) {
        mtb_position position;
        struct node node;
        position_at(index, i, &position);
        node_init(&geometry, &position, &node);
        double order = (geometry.long_lines ? long_game_order : estimate)(&geometry, &node);
        schedule->tasks[schedule->count++] = (struct task){i, order};
    }
    qsort(schedule->tasks, schedule->count, sizeof *schedule->tasks, compare_tasks);
    return true;
}
