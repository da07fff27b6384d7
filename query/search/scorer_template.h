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

/* ---- Scores ---- */

/* A vector of bytes has one for each of its fills. Lanes of 16 bits take them in two runs: the low
 * bytes and the high. */
#define EACH_RUN UNROLLED for (int run = 0; run < RUNS; run++)
#define EACH_LONG_LINE UNROLLED for (int line = 0; line < kind.long_lines; line++)

/* Of some of the short lines, and of the long lines' cells among them. */
struct OF_SET(scores) {
    lanes16 long_products[MOST_LONG_LINES], short_sum;
};

/* Adds the short line at that place along the long ones. */
INLINE void OF_SET(add_line)(struct kind kind, const struct contest *contest, const uint8_t *fills,
                             int at, bool is_first, struct OF_SET(scores) scores[RUNS])
{
    vector numbers = (vector)OF_SET(repeat)(contest->numbers);
    lanes16 product[RUNS];
    EACH_LONG_LINE {
        size_t row = contest->rows[at * contest->along + line * contest->across];
        lanes16 both = (lanes16)OF_SET(fetch)(numbers, *(const vector *)(fills + row * ROW_STEP));
        EACH_RUN {
            lanes16 number = run ? both >> 8 : both & 0xFF;
            lanes16 *long_product = &scores[run].long_products[line];
            *long_product = is_first ? number : *long_product * number;
            product[run] = line == 0 ? number : product[run] * number;
        }
    }
    EACH_RUN
        scores[run].short_sum = is_first ? product[run] : scores[run].short_sum + product[run];
}

INLINE void OF_SET(score_lines)(struct kind kind, const struct contest *contest,
                                const uint8_t *fills, int first, int end,
                                struct OF_SET(scores) scores[RUNS])
{
    OF_SET(add_line)(kind, contest, fills, first, true, scores);
    UNROLLED for (int at = first + 1; at < end; at++)
        OF_SET(add_line)(kind, contest, fills, at, false, scores);
}

/* The top bit of each lane says whether the long lines trail, once each side has its start.
 *
 * A margin of 4x4 needs 17 bits, but a score fits in 16. One of the starts is 0, so the other sum
 * may stop at the top of its lane, and still be the greater. */
INLINE lanes16 OF_SET(trails)(struct kind kind, const struct contest *contest,
                              const struct OF_SET(scores) * all)
{
    const lanes16 zero = {0};
    lanes16 long_sum = zero;
    EACH_LONG_LINE
        long_sum += all->long_products[line];
    lanes16 long_start = zero + (uint16_t)clamp(-contest->lead, 0, UINT16_MAX);
    lanes16 short_start = zero + (uint16_t)clamp(contest->lead, 0, UINT16_MAX);
    lanes16 shortfall = (lanes16)OF_SET(deduct)(OF_SET(add)(all->short_sum, short_start),
                                                OF_SET(add)(long_sum, long_start));
    return (lanes16)OF_SET(add)(shortfall, zero + INT16_MAX);
}

/* The same where a long line's product needs 32 bits. It comes in two factors that do not. */
INLINE lanes16 OF_SET(trails_widely)(struct kind kind, const struct contest *contest,
                                     const struct OF_SET(scores) * head,
                                     const struct OF_SET(scores) * tail)
{
    lanes32 short_sums = (lanes32)(head->short_sum + tail->short_sum);
    lanes32 low = -(short_sums & 0xFFFF), high = -(short_sums >> 16);
    EACH_LONG_LINE {
        lanes32 a = (lanes32)head->long_products[line], b = (lanes32)tail->long_products[line];
        low += (a & 0xFFFF) * (b & 0xFFFF);
        high += (a >> 16) * (b >> 16);
    }
    uint32_t lead = (uint32_t)contest->lead;
    return (lanes16)((low - lead) >> 16 | ((high - lead) & 0xFFFF0000));
}

/* Bit f says whether the long lines trail in fill f of one vector, from `fills` on. */
INLINE uint64_t OF_SET(fills_trailed)(struct kind kind, const struct contest *contest,
                                      const uint8_t *fills)
{
    struct OF_SET(scores) head[RUNS], tail[RUNS];
    lanes16 trails[RUNS];
    OF_SET(score_lines)(kind, contest, fills, 0, kind.is_wide ? HEAD_CELLS : contest->length, head);
    if (kind.is_wide)
        OF_SET(score_lines)(kind, contest, fills, HEAD_CELLS, contest->length, tail);
    EACH_RUN
        trails[run] = kind.is_wide ? OF_SET(trails_widely)(kind, contest, &head[run], &tail[run])
                                   : OF_SET(trails)(kind, contest, &head[run]);
    return OF_SET(top_bits)((vector)(trails[0] >> 8 | (trails[1] & 0xFF00)));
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

#define FOR_KIND(wide, lines)                                                                      \
    static TARGET IN_GIVEN_ORDER slot_moves OF_SET(surviving_moves_##wide##_##lines)(              \
        const struct goal_test *test, const struct pairing *pairing, const uint8_t *cells,         \
        int hopeless)                                                                              \
    {                                                                                              \
        return OF_SET(surviving_moves)((struct kind){wide, lines}, test, pairing, cells,           \
                                       hopeless);                                                  \
    }                                                                                              \
    static TARGET IN_GIVEN_ORDER bool OF_SET(wins_endgame_##wide##_##lines)(                       \
        const struct goal_test *test, const struct endgame *endgame)                               \
    {                                                                                              \
        return OF_SET(wins_endgame)((struct kind){wide, lines}, test, endgame);                    \
    }
EACH_KIND(FOR_KIND)
#undef FOR_KIND

#define FOR_KIND(wide, lines)                                                                      \
    [wide][(lines)-1] = {OF_SET(surviving_moves_##wide##_##lines),                                 \
                         OF_SET(wins_endgame_##wide##_##lines)},
static const scorers OF_SET(scorers) = {EACH_KIND(FOR_KIND)};
#undef FOR_KIND

#undef vector
#undef lanes16
#undef lanes32
#undef lanes64
#undef SET
#undef TARGET
#undef VECTOR_BYTES
