/* The mean products of the unused numbers. They depend only on which numbers those are, and a
 * search meets the same few sets again and again, so it keeps them. */
#pragma once

#include "query/search/node.h"

enum {
    MEAN_SCALE = 16,
    KEPT_MEANS_BITS = 6
};

/* 1 / n, or 0 if n is not positive. */
static inline float inverse(int n)
{
    static const float INVERSE[MTB_MAX_CELLS + 1] = {
        0,       1,        1.F / 2,  1.F / 3,  1.F / 4,  1.F / 5,  1.F / 6,  1.F / 7, 1.F / 8,
        1.F / 9, 1.F / 10, 1.F / 11, 1.F / 12, 1.F / 13, 1.F / 14, 1.F / 15, 1.F / 16};
    return INVERSE[n > 0 ? n : 0];
}

struct means {
    uint16_t unused; /* as in the node that they are of */
    /* of[m + 1] is the mean product of m numbers, times MEAN_SCALE. of[0] is 0. */
    int64_t of[MTB_MAX_SIDE + 2];
    float sums[MTB_MAX_SIDE + 1]; /* sums[m] is the sum of the products of every m numbers */
};

/* All zeros is an empty one. */
struct kept_means {
    struct means entries[1 << KEPT_MEANS_BITS];
};

void means_init(struct means *means, const struct node *node);

/* Of a node that is not full. They last until the next call. */
static inline const struct means *means_of(struct kept_means *kept, const struct node *node)
{
    struct means *means = &kept->entries[node->unused * 0x9E3779B1U >> (32 - KEPT_MEANS_BITS)];
    if (means->unused != node->unused)
        means_init(means, node);
    return means;
}
