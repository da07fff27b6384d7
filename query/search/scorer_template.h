/* Scores a batch of fills at once, with one fill in each lane of a vector. Every cell is fetched
 * and multiplied, whether it is empty or not, so no branch depends on the shape of a position.
 *
 * This file is a template. C cannot compile one function for several sizes of vector, so scorer.c
 * includes it once for each instruction set, after defining:
 *
 *     SET            a prefix for the names of this copy: OF_SET(fetch) may be avx2_fetch
 *     TARGET         the attribute that allows the set's instructions
 *     VECTOR_BYTES   the size of its vectors
 *
 * The kinds of board need no template. `kind` is an ordinary parameter, which becomes a constant
 * when the functions are inlined. */

#define JOIN_(set, name) set##_##name
#define JOIN(set, name) JOIN_(set, name)
#define OF_SET(name) JOIN(SET, name)
#define INLINE static inline __attribute__((always_inline)) TARGET

#define vector OF_SET(vector)
#define lanes16 OF_SET(lanes16)
#define lanes32 OF_SET(lanes32)
#define lanes64 OF_SET(lanes64)
typedef uint8_t vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
typedef uint16_t lanes16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t lanes32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t lanes64 __attribute__((vector_size(VECTOR_BYTES)));

/* A row of BATCH bytes takes so many vectors. */
#define PARTS (BATCH / VECTOR_BYTES)
#define EACH_PART UNROLLED for (int part = 0; part < PARTS; part++)

/* ---- Lanes ---- */

/* A vector is plain bytes, so arithmetic has to say how wide its lanes are. Each of these works
 * lane by lane, at the width of its caller's kind of board. */
#define BY_WIDTH(narrow, wide) (kind.lane_bytes == 2 ? (vector)(narrow) : (vector)(wide))
#define IN_LANES(a, op, b) BY_WIDTH((lanes16)(a)op(lanes16)(b), (lanes32)(a)op(lanes32)(b))
#define SHIFTED(a, op, bits) BY_WIDTH((lanes16)(a)op(bits), (lanes32)(a)op(bits))
#define PLUS(a, b) IN_LANES(a, +, b)
#define TIMES(a, b) IN_LANES(a, *, b)
/* The value in every lane, or the most that a lane holds. */
#define SPREAD(value)                                                                              \
    BY_WIDTH((lanes16){0} + (uint16_t)smaller(value, UINT16_MAX), (lanes32){0} + (uint32_t)(value))

/* A vector of bytes has one for each of its fills, so lanes take them in several runs: one for each
 * place that a byte has in a lane. SHIFT_OF says how far those of a run are from the low end. */
#define EACH_RUN UNROLLED for (int run = 0; run < kind.lane_bytes; run++)
#define SHIFT_OF(run) (8 * (run))
#define TOP_SHIFT SHIFT_OF(kind.lane_bytes - 1)

INLINE vector OF_SET(widen)(struct kind kind, vector bytes, int run)
{
    vector lanes = SHIFTED(bytes, >>, SHIFT_OF(run));
    return SHIFT_OF(run) == TOP_SHIFT ? lanes : IN_LANES(lanes, &, SPREAD(0xFF));
}

/* ---- Scores ---- */

struct OF_SET(scores) {
    vector long_products[MOST_RUNS][MOST_LONG_LINES], short_sum[MOST_RUNS];
};

/* Adds the short line at that place along the long ones. */
INLINE void OF_SET(add_line)(struct kind kind, const struct contest *contest, const uint8_t *fills,
                             int at, bool is_first, struct OF_SET(scores) * scores)
{
    vector numbers = (vector)OF_SET(repeat)(contest->numbers), product[MOST_RUNS];
    UNROLLED for (int line = 0; line < kind.long_lines; line++)
    {
        size_t row = contest->rows[at * contest->along + line * contest->across];
        vector bytes = (vector)OF_SET(fetch)(numbers, *(const vector *)(fills + row * ROW_STEP));
        EACH_RUN {
            vector number = OF_SET(widen)(kind, bytes, run);
            vector *long_product = &scores->long_products[run][line];
            *long_product = is_first ? number : TIMES(*long_product, number);
            product[run] = line == 0 ? number : TIMES(product[run], number);
        }
    }
    EACH_RUN {
        vector *sum = &scores->short_sum[run];
        *sum = is_first ? product[run] : PLUS(*sum, product[run]);
    }
}

/* The top bit of each lane says whether the long lines trail, once each side has its start.
 *
 * A margin of 4x4 needs 17 bits, but a score fits in 16. One of the starts is 0, so the other sum
 * may stop at the top of its lane, and still be the greater. */
INLINE vector OF_SET(trails)(struct kind kind, const struct contest *contest, vector long_sum,
                             vector short_sum)
{
    vector long_start = SPREAD(contest->long_start), short_start = SPREAD(contest->short_start);
    if (kind.lane_bytes == 4)
        return IN_LANES(PLUS(long_sum, long_start), -, PLUS(short_sum, short_start));
    vector shortfall = (vector)OF_SET(deduct)(OF_SET(add)(short_sum, short_start),
                                              OF_SET(add)(long_sum, long_start));
    return (vector)OF_SET(add)(shortfall, SPREAD(INT16_MAX));
}

/* Bit f says whether the long lines trail in fill f of one vector, from `fills` on. */
INLINE uint64_t OF_SET(fills_trailed)(struct kind kind, const struct contest *contest,
                                      const uint8_t *fills)
{
    struct OF_SET(scores) scores;
    OF_SET(add_line)(kind, contest, fills, 0, true, &scores);
    UNROLLED for (int at = 1; at < contest->length; at++)
        OF_SET(add_line)(kind, contest, fills, at, false, &scores);
    vector bytes = {0};
    EACH_RUN {
        vector long_sum = scores.long_products[run][0];
        UNROLLED for (int line = 1; line < kind.long_lines; line++) long_sum =
            PLUS(long_sum, scores.long_products[run][line]);
        vector trails = OF_SET(trails)(kind, contest, long_sum, scores.short_sum[run]);
        bytes |= SHIFTED(SHIFTED(trails, >>, TOP_SHIFT), <<, SHIFT_OF(run));
    }
    return OF_SET(top_bits)(bytes);
}

/* Bit f says whether the mover reaches the goal in fill f of a batch. */
INLINE uint64_t OF_SET(fills_won)(struct kind kind, const struct contest *contest,
                                  const struct batch_of_fills *batch)
{
    uint64_t trailed = 0;
    for (int fill = 0; fill < BATCH; fill += VECTOR_BYTES)
        trailed |= OF_SET(fills_trailed)(kind, contest, (const uint8_t *)batch + fill) << fill;
    return trailed ^ contest->flip;
}

/* ---- Pairings ---- */

/* `live` has a byte for each move. That is no longer 0 if a fill that is won can follow it. */
INLINE void OF_SET(add_survivors)(const struct follows *follows, uint64_t won, vector live[PARTS])
{
    if (PARTS > 1 && !won) /* with one part, the work costs less than the branch */
        return;
    vector all = (vector)((lanes64){0} + won);
#pragma GCC unroll 8
    for (int eight = 0; eight < BATCH / 8; eight++) {
        vector fills = (vector)OF_SET(fetch)(all, (vector){0} + PLACE_IN_WORD(eight));
        EACH_PART
            live[part] |= ((const vector *)follows->fills[eight])[part] & fills;
    }
}

INLINE uint64_t OF_SET(survivors)(const vector live[PARTS])
{
    uint64_t dead = 0;
    EACH_PART
        dead |= OF_SET(top_bits)((vector)(live[part] == 0)) << part * VECTOR_BYTES;
    return ~dead;
}

INLINE slot_moves OF_SET(surviving_moves)(struct kind kind, const struct goal_test *test,
                                          const struct pairing *pairing, const uint8_t *cells,
                                          int hopeless)
{
    struct contest contest;
    contest_init(&contest, kind, test);
    for (int slot = 0; slot < test->node->empties; slot++)
        contest.rows[cells[slot]] = (uint8_t)(slot * (BATCH / ROW_STEP));
    vector low[PARTS] = {{0}}, high[PARTS] = {{0}};
    for (size_t batch = 0; batch < pairing->batches; batch++) {
        uint64_t won = OF_SET(fills_won)(kind, &contest, &pairing->fills[batch]);
        if (batch == 0 && __builtin_popcountll(won) > hopeless)
            return ~(slot_moves)0;
        OF_SET(add_survivors)(&pairing->follows[0][batch], won, low);
        if (pairing->follows[1])
            OF_SET(add_survivors)(&pairing->follows[1][batch], won, high);
    }
    return (slot_moves)OF_SET(survivors)(high) << BATCH | OF_SET(survivors)(low);
}

/* ---- The endgame ---- */

/* The moves to which every answer leaves one of the endgame's fills that are given. */
INLINE uint32_t OF_SET(safe_moves)(const struct endgame *endgame, uint64_t fills)
{
    enum {
        CHAINS = 3 /* of unions, which then wait less for each other */
    };
    vector answered[CHAINS][PARTS] = {{{0}}};
#pragma GCC unroll 15
    for (int four = 0; four < ENDGAME_FILLS / 4; four++) {
        const vector *answers = (const vector *)endgame->answers[four][fills >> 4 * four & 15];
        EACH_PART
            answered[four % CHAINS][part] |= answers[part];
    }
    uint64_t full = 0;
    EACH_PART {
        vector all = answered[0][part] | answered[1][part] | answered[2][part];
        full |= OF_SET(top_bits)((vector)(all == 0xFF)) << part * VECTOR_BYTES;
    }
    return (uint32_t)(full & full >> ENDGAME_MOVE_BYTES);
}

/* A move reaches the goal if it is safe both in the even fills and in the odd ones. */
INLINE bool OF_SET(wins_endgame)(struct kind kind, const struct goal_test *test,
                                 const struct endgame *endgame)
{
    struct contest contest;
    contest_init(&contest, kind, test);
    uint32_t safe = ~0U;
    for (int parity = 0; parity < 2 && safe; parity++) {
        uint64_t won = OF_SET(fills_won)(kind, &contest, &endgame->fills[parity]);
        safe = with_first_slots_exchanged(safe) & OF_SET(safe_moves)(endgame, won);
    }
    return safe != 0;
}

/* ---- A scorer for each kind of board ---- */

#define FOR_KIND(bytes, lines)                                                                     \
    static TARGET IN_GIVEN_ORDER slot_moves OF_SET(surviving_moves_##bytes##_##lines)(             \
        const struct goal_test *test, const struct pairing *pairing, const uint8_t *cells,         \
        int hopeless)                                                                              \
    {                                                                                              \
        return OF_SET(surviving_moves)((struct kind){bytes, lines}, test, pairing, cells,          \
                                       hopeless);                                                  \
    }                                                                                              \
    static TARGET IN_GIVEN_ORDER bool OF_SET(wins_endgame_##bytes##_##lines)(                      \
        const struct goal_test *test, const struct endgame *endgame)                               \
    {                                                                                              \
        return OF_SET(wins_endgame)((struct kind){bytes, lines}, test, endgame);                   \
    }
EACH_KIND(FOR_KIND)
#undef FOR_KIND

#define FOR_KIND(bytes, lines)                                                                     \
    [(bytes) / 4][(lines)-1] = {OF_SET(surviving_moves_##bytes##_##lines),                         \
                                OF_SET(wins_endgame_##bytes##_##lines)},
static const scorers OF_SET(scorers) = {EACH_KIND(FOR_KIND)};
#undef FOR_KIND

#undef vector
#undef lanes16
#undef lanes32
#undef lanes64
#undef SET
#undef TARGET
#undef VECTOR_BYTES
