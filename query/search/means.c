#include "query/search/means.h"

void means_init(struct means *means, const struct node *node)
{
    /* The elementary symmetric sums. The largest, on 2x8, needs 38 bits. */
    int64_t sums[MTB_MAX_SIDE + 1] = {1};
    for (int pick = 0; pick < node->empties; pick++) {
#pragma GCC unroll 8
        for (int m = MTB_MAX_SIDE; m > 0; m--)
            sums[m] += sums[m - 1] * node->numbers[pick];
    }
    float share = MEAN_SCALE;
    means->unused = node->unused;
    means->of[0] = 0;
    for (int m = 0; m <= MTB_MAX_SIDE; m++) {
        means->sums[m] = (float)sums[m];
        means->of[m + 1] = (int64_t)(means->sums[m] * share);
        share *= (float)(m + 1) * inverse(node->empties - m);
    }
}
