#include "query/rules/grundy.h"

#include <stdlib.h>

#include "format/width.h"

/* g(d) is the least value that is not g(a) xor g(b) for any a, b < d. That set only grows with d,
 * so each step adds one row of XORs to it, and goes on looking from where the last one stopped. */
mtb_status compute_grundy(void *values, int width, size_t piles, grundy_step_fn *goes_on,
                          void *context)
{
    uint32_t *grundy = malloc(piles * sizeof *grundy), least = 0;
    bool *excluded = calloc(4 * piles, sizeof *excluded); /* values stay below 2 * piles */
    mtb_status status = grundy && excluded ? MTB_OK : MTB_NO_MEMORY;
    for (size_t distance = 0; status == MTB_OK && distance < piles; distance++) {
        while (excluded[least])
            least++;
        grundy[distance] = least;
        value_set(values, width, distance, (int32_t)least);
        for (size_t other = 0; other <= distance; other++)
            excluded[least ^ grundy[other]] = true;
        if (goes_on && !goes_on(context))
            status = MTB_CANCELLED;
    }
    free(grundy);
    free(excluded);
    return status;
}
