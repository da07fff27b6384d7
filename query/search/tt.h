/* The transposition table: bounds by position. One search owns it, so it has no locks.
 *
 * Whole keys are compared, so a hash collision can only cost time. It starts small and grows with
 * use, so a short search touches few pages. It never holds more than its limit, or one bucket. */
#pragma once

#include "query/search/node.h"
#include "query/search/poll.h"

struct tt {
    struct tt_bucket *buckets;
    size_t bucket_count, stores;
    size_t limit;     /* bytes */
    struct poll poll; /* which may put off its growing */
};

/* The largest index, on 4x4, needs 42 bits. The key is never 0, and ends in the empty cells. */
static inline uint64_t tt_key(mtb_board board, int empties, uint64_t index)
{
    return index << 16 | (uint64_t)board.rows << 12 | (uint64_t)board.cols << 8 | (uint64_t)empties;
}

/* NO_BOUNDS if the key is unknown. */
struct bounds tt_probe(const struct tt *tt, uint64_t key);

/* Replaces what is known of the key. A transposition table that cannot grow carries on at its
 * size. */
void tt_store(struct tt *tt, uint64_t key, struct bounds bounds);

/* Forgets everything if it now holds more than that. */
void tt_set_limit(struct tt *tt, size_t bytes);

/* Forgets everything, and keeps the limit. */
void tt_clear(struct tt *tt);
