/* Scores a batch of fills at once, with one fill in each lane of a vector.
 *
 * This file is a template. C cannot compile one function for several sizes of vector, so scorer.c
 * includes it once for each instruction set, after defining:
 *
 *     SET            a prefix for the names of this copy: OF_SET(multiply) may be wide_multiply
 *     TARGET         the attribute that allows the set's instructions
 *     VECTOR_BYTES   the size of its vectors
 *
 * A lane has two bytes where the board's scores fit, and otherwise four. That needs no template:
 * lane_bytes is an ordinary parameter, which becomes a constant when the functions are inlined. */

#define JOIN_(set, name) set##_##name
#define JOIN(set, name) JOIN_(set, name)
#define OF_SET(name) JOIN(SET, name)
#define INLINE static inline __attribute__((always_inline)) TARGET
/* NOLINTNEXTLINE(bugprone-macro-parentheses): i is a name that is being declared. */
#define EACH_VECTOR(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < GROUP; (i)++)
#define GROUP 4 /* vectors that are worked on together: more would not stay in registers */

#define vector OF_SET(vector)
#define lanes16 OF_SET(lanes16)
#define lanes32 OF_SET(lanes32)
typedef uint8_t vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
typedef uint16_t lanes16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t lanes32 __attribute__((vector_size(VECTOR_BYTES)));

/* A vector is plain bytes, so arithmetic has to say how wide its lanes are. Each of these works
 * lane by lane, at the width of its caller's lane_bytes. */
#define IN_LANES(a, op, b)                                                                         \
    (lane_bytes == 2 ? (vector)((lanes16)(a)op(lanes16)(b)) : (vector)((lanes32)(a)op(lanes32)(b)))
#define PLUS(a, b) IN_LANES(a, +, b)
#define TIMES(a, b) IN_LANES(a, *, b)
/* Lanes of 16 bits are unsigned, so there a difference stops at 0. */
#define MINUS(a, b) (lane_bytes == 2 ? (vector)OF_SET(deduct)(a, b) : IN_LANES(a, -, b))
/* All ones where a <= b. SSSE3 and AVX2 cannot compare unsigned lanes, hence the MINUS. */
#define AT_MOST(a, b)                                                                              \
    (lane_bytes == 2 ? IN_LANES(MINUS(a, b), ==, (vector){0}) : IN_LANES(a, <=, b))
/* The value in every lane. */
#define SPREAD(value)                                                                              \
    (lane_bytes == 2 ? (vector)((lanes16){0} + (uint16_t)(value))                                  \
                     : (vector)((lanes32){0} + (value)))
#define FETCH(table, indexes) ((vector)OF_SET(fetch)(table, indexes))

/* The unused numbers, which a batch's shuffles fetch from, in each 16 bytes of a vector. They take
 * a byte each, or with `as_lanes` a whole lane each (see fetches_lanes). */
INLINE vector OF_SET(numbers)(const struct node *node, bool as_lanes)
{
    const number_list zeros = {0};
    number_list numbers = node->unused;
    if (as_lanes && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        numbers =
            PICK_BYTES(zeros, numbers, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    else if (as_lanes)
        numbers =
            PICK_BYTES(numbers, zeros, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
#if VECTOR_BYTES == 32
    return (vector)_mm256_broadcastsi128_si256((__m128i)numbers);
#else
    return numbers;
#endif
}

/* A line's products in the fills of one group. */
INLINE void OF_SET(multiply)(const struct goal_test *test, int line, vector numbers,
                             const uint8_t *group, int lane_bytes, bool as_lanes, vector *products)
{
/* The shuffle that gives vector i the numbers of a cell. fills.h describes the layout. */
#define SHUFFLE(cell, i)                                                                           \
    (*(const vector *)(group + (size_t)test->slot_of[cell] * lane_bytes * BATCH +                  \
                       (i) % lane_bytes * BATCH + (i) / lane_bytes * VECTOR_BYTES))
    uint32_t cells = test->geometry->cells_of[line] & test->node->empty;
    vector start = SPREAD(test->node->product[line]);
    if (as_lanes && cells) { /* multiplying before the shuffle does for all four vectors */
        vector scaled = TIMES(start, numbers);
        EACH_VECTOR (i)
            products[i] = FETCH(scaled, SHUFFLE(__builtin_ctz(cells), i));
        cells &= cells - 1;
    } else {
        EACH_VECTOR (i)
            products[i] = start;
    }
    for (; cells; cells &= cells - 1) {
        int cell = __builtin_ctz(cells);
        EACH_VECTOR (i)
            products[i] = TIMES(products[i], FETCH(numbers, SHUFFLE(cell, i)));
    }
#undef SHUFFLE
}

/* Bit f says whether a player leads by more than `lead`, which is not negative, in fill f.
 *
 * A margin of 4x4 needs 17 bits, but a score fits in 16. So the player's score is summed first, and
 * the rest is taken from it by a subtraction that stops at 0. */
INLINE uint64_t OF_SET(fills_led)(const struct goal_test *test, const uint8_t *shuffles, bool first,
                                  int32_t lead, int lane_bytes, bool as_lanes)
{
    int rows = test->geometry->board.rows, lines = test->geometry->lines;
    vector numbers = OF_SET(numbers)(test->node, as_lanes), products[GROUP];
    vector needed = SPREAD(lane_bytes == 2 && lead > UINT16_MAX ? UINT16_MAX : lead);
    uint64_t trailing = 0;
    for (int fill = 0; fill < BATCH; fill += GROUP * VECTOR_BYTES / lane_bytes) {
        vector sums[GROUP] = {{0}};
        for (int line = first ? 0 : rows, end = first ? rows : lines; line < end; line++) {
            OF_SET(multiply)(test, line, numbers, shuffles + fill, lane_bytes, as_lanes, products);
            EACH_VECTOR (i)
                sums[i] = PLUS(sums[i], products[i]);
        }
        for (int line = first ? rows : 0, end = first ? lines : rows; line < end; line++) {
            OF_SET(multiply)(test, line, numbers, shuffles + fill, lane_bytes, as_lanes, products);
            EACH_VECTOR (i)
                sums[i] = MINUS(sums[i], products[i]);
        }
        EACH_VECTOR (i) {
            vector trails = AT_MOST(sums[i], needed);
            /* Each byte of a lane gives a bit. Keep the one at the place of the lane's fill. */
            uint32_t own_bytes = (lane_bytes == 2 ? 0x55555555U : 0x11111111U) << i % lane_bytes;
            trailing |= (uint64_t)((uint32_t)OF_SET(top_bits)(trails) & own_bytes)
                        << (fill + i / lane_bytes * VECTOR_BYTES);
        }
    }
    return ~trailing;
}

/* The mover reaches a goal of 1 or more by leading, and a lower one unless the other leads. */
INLINE uint64_t OF_SET(fills_won)(const struct goal_test *test, const uint8_t *shuffles,
                                  int lane_bytes, bool as_lanes)
{
    bool must_lead = test->goal > 0;
    uint64_t led =
        OF_SET(fills_led)(test, shuffles, first_player_moves(test->node->ply) == must_lead,
                          must_lead ? test->goal - 1 : -test->goal, lane_bytes, as_lanes);
    return must_lead ? led : ~led;
}

static TARGET uint64_t OF_SET(fills_won_16)(const struct goal_test *test, const uint8_t *shuffles)
{
    return fetches_lanes(test->node->empties, 2) ? OF_SET(fills_won)(test, shuffles, 2, true)
                                                 : OF_SET(fills_won)(test, shuffles, 2, false);
}

/* No list is short enough to fetch whole lanes of this width. */
static TARGET uint64_t OF_SET(fills_won_32)(const struct goal_test *test, const uint8_t *shuffles)
{
    return OF_SET(fills_won)(test, shuffles, 4, false);
}

static TARGET uint32_t OF_SET(safe_moves)(const struct endgame *endgame, uint64_t fills)
{
    uint32_t moves = 0;
    for (int move = 0; move < ENDGAME_MOVE_BYTES; move += VECTOR_BYTES) {
        vector low = {0}, high = {0};
#pragma GCC unroll 15
        for (int four = 0; four < ENDGAME_FILLS / 4; four++) {
            const uint8_t *answers = endgame->answers[four][fills >> 4 * four & 15][0] + move;
            low |= *(const vector *)answers;
            high |= *(const vector *)(answers + ENDGAME_MOVE_BYTES);
        }
        moves |= (uint32_t)OF_SET(top_bits)((vector)((low & high) == 0xFF)) << move;
    }
    return moves;
}

static const struct scorer OF_SET(scorers)[] = {
    {2, OF_SET(fills_won_16), OF_SET(safe_moves)},
    {4, OF_SET(fills_won_32), OF_SET(safe_moves)},
};

#undef vector
#undef lanes16
#undef lanes32
#undef SET
#undef TARGET
#undef VECTOR_BYTES
