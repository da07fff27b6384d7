/* Works out the stone game's Grundy values, in time that grows as the square of their count. */
#ifndef QUERY_GRUNDY_H
#define QUERY_GRUNDY_H

#include <stdbool.h>
#include <stddef.h>

/* Sets the value of one stone at each distance from the last pile, in an array of that width. False
 * when out of memory. */
bool compute_grundy(void *values, int width, size_t piles);

#endif
