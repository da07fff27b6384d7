/* The order in which a rank solves its positions, so that each can use the work of those before.
 *
 * Most of a position's work is to show that each other move does no better than the best. Positions
 * share successors, and a bound that is proved for a worse position serves every better one, so the
 * worst for the mover come first. But where there is a long game, that is most of the work, and
 * positions that can follow the same base come together. */
#pragma once

#include "format/index.h"
#include "generator/parallel/comm.h"

struct task {
    uint64_t index;
    double order;
};

struct schedule {
    struct task *tasks; /* for the caller to free */
    uint64_t count;
};

/* Ranks take turns through the indexes. False when out of memory. */
bool schedule_init(struct schedule *schedule, const struct ply_index *index,
                   const struct comm *comm);
