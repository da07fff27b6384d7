/* Seeded draws. Each depends only on a key and on its own place, so it is the same on any thread
 * and any machine. Samples rest on these, and must stay the same from release to release. */
#pragma once

#include <stdint.h>

/* The output of the SplitMix64 generator, `steps` after that state. */
static inline uint64_t split_mix(uint64_t state, uint64_t steps)
{
    uint64_t x = state + steps * UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* A number past the last whole multiple of `limit` would favour the low remainders, so it is drawn
 * again. */
static inline uint64_t draw_below(uint64_t limit, uint64_t key, uint64_t place)
{
    uint64_t state = split_mix(key, place + 1), number, tries = 0;
    do
        number = split_mix(state, ++tries);
    while (number >= UINT64_MAX / limit * limit);
    return number % limit;
}

/* Sets `order` to a random arrangement of 0 to count - 1, of which the first `wanted` matter. One
 * draw is enough for all of them, since 16! fits in 64 bits. */
static inline void shuffle(uint8_t *order, int count, int wanted, uint64_t key, uint64_t place)
{
    uint64_t ways = 1;
    for (int i = 0; i < count; i++) {
        order[i] = (uint8_t)i;
        ways *= i < wanted ? (uint64_t)(count - i) : 1;
    }
    uint64_t draw = draw_below(ways, key, place);
    for (int i = 0; i < wanted && i < count; draw /= (uint64_t)(count - i++)) {
        uint8_t *chosen = &order[i + draw % (uint64_t)(count - i)], other = order[i];
        order[i] = *chosen;
        *chosen = other;
    }
}
