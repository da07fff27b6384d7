/* The stone game. Each stone is a game of its own, whose Grundy value depends only on its distance
 * from the last pile, so a position's value is the XOR over its odd piles. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "query/probe/prober.h"
#include "query/probe/progress.h"
#include "query/rules/grundy.h"

enum {
    PILES_PER_LOOK = 1024 /* at the clock. A game with fewer is over too soon to need one. */
};

static bool next_pile(void *context)
{
    struct progress *progress = context;
    return ++progress->so_far.done % PILES_PER_LOOK != 0 || progress_poll(progress);
}

static mtb_status work_out(mtb_prober *prober, struct grundy *grundy)
{
    struct progress progress = progress_start(prober, grundy->count);
    mtb_status status =
        compute_grundy(grundy->values, sizeof *grundy->values, grundy->count, next_pile, &progress);
    if (status == MTB_NO_MEMORY)
        return FAIL_MEMORY(&prober->error);
    return status == MTB_OK ? MTB_OK : progress_cancelled(&progress);
}

/* Grundy values rise strictly, since each is excluded for all later distances. That gives them an
 * inverse, which makes a query quadratic and not cubic. */
static mtb_status decode(mtb_prober *prober, const struct table *table, struct grundy *grundy)
{
    for (size_t distance = 0; distance < grundy->count; distance++) {
        int32_t value;
        TRY(cache_read(&prober->cache, table, distance, &value, &prober->error));
        if (distance > 0 && (uint32_t)value <= grundy->values[distance - 1])
            return table_refuse_value(table, distance, value, &prober->error);
        grundy->values[distance] = (uint32_t)value;
    }
    return MTB_OK;
}

/* From the table, or if that is NULL from the rules. */
static mtb_status load(mtb_prober *prober, const struct table *table, size_t count)
{
    size_t xors = 1; /* no XOR of values reaches this */
    while (xors < 2 * count)
        xors *= 2;
    uint32_t *memory = malloc((count + xors) * sizeof *memory);
    if (!memory)
        return FAIL_MEMORY(&prober->error);
    struct grundy grundy = {count, memory, memory + count, !table};
    mtb_status status = table ? decode(prober, table, &grundy) : work_out(prober, &grundy);
    if (status != MTB_OK) {
        free(memory);
        return status;
    }
    memset(grundy.distance_of, 0xFF, xors * sizeof *memory);
    for (size_t distance = 0; distance < count; distance++)
        grundy.distance_of[grundy.values[distance]] = (uint32_t)distance;
    free(prober->grundy.values);
    prober->grundy = grundy;
    return MTB_OK;
}

static mtb_status require_piles(mtb_prober *prober, size_t count)
{
    if (count > MTB_MAX_PILES)
        return FAIL(&prober->error, MTB_BAD_INPUT, "%zu piles are too many: the limit is %d", count,
                    MTB_MAX_PILES);
    if (count <= prober->grundy.count && (prober->may_search || !prober->grundy.computed))
        return MTB_OK;
    const struct table *table;
    TRY(tables_find(prober->tables, stones_id(), &table, &prober->error));
    if (table && count <= table->header.count)
        return load(prober, table, table->header.count);
    if (prober->may_search) /* doubling keeps ever longer games from starting again each time */
        return load(prober, NULL, larger(count, smaller(2 * prober->grundy.count, MTB_MAX_PILES)));
    if (!table)
        return tables_refuse_missing(stones_id(), &prober->error);
    return FAIL(&prober->error, MTB_MISSING, "%s: it has only %zu piles", table->path,
                (size_t)table->header.count);
}

mtb_status mtb_grundy(mtb_prober *prober, uint32_t *values, size_t count)
{
    TRY(require_piles(prober, count));
    if (count > 0)
        memcpy(values, prober->grundy.values, count * sizeof *values);
    return MTB_OK;
}

/* Counts the pairs of distances from > a >= b whose values XOR to `wanted`. */
static uint64_t count_moves(const struct grundy *grundy, uint32_t from, uint32_t wanted)
{
    uint64_t moves = 0;
    for (uint32_t a = 0; a < from; a++)
        moves += grundy->distance_of[wanted ^ grundy->values[a]] <= a;
    return moves;
}

static uint32_t position_value(const struct grundy *grundy, const uint64_t *sizes, size_t count)
{
    uint32_t value = 0;
    for (size_t pile = 0; pile < count; pile++)
        value ^= sizes[pile] % 2 ? grundy->values[count - 1 - pile] : 0;
    return value;
}

/* Visits the moves from one pile that take a position's value to 0, smallest first. False if
 * stopped. */
static bool visit_moves(const struct grundy *grundy, uint32_t last, uint32_t pile, uint32_t value,
                        mtb_stones_fn *visit, void *context)
{
    uint32_t from = last - pile, wanted = value ^ grundy->values[from];
    for (uint32_t a = from; a-- > 0;) {
        uint32_t b = grundy->distance_of[wanted ^ grundy->values[a]];
        if (b <= a && !visit(context, pile, last - a, last - b))
            return false;
    }
    return true;
}

static bool keep_move(void *context, uint32_t from, uint32_t first, uint32_t second)
{
    mtb_stones_answer *answer = context;
    answer->from = from;
    answer->to[0] = first;
    answer->to[1] = second;
    return false;
}

mtb_status mtb_stones(mtb_prober *prober, const uint64_t *sizes, size_t count,
                      mtb_stones_answer *answer)
{
    TRY(require_piles(prober, count));
    const struct grundy *grundy = &prober->grundy;
    uint32_t last = (uint32_t)count - 1;
    *answer = (mtb_stones_answer){.grundy = position_value(grundy, sizes, count)};
    struct progress progress = progress_start(prober, count);
    for (uint32_t pile = 0; pile < count && answer->grundy != 0; pile++) {
        if (!next_pile(&progress))
            return progress_cancelled(&progress);
        uint32_t from = last - pile, wanted = answer->grundy ^ grundy->values[from];
        uint64_t moves = sizes[pile] ? count_moves(grundy, from, wanted) : 0;
        if (moves > 0 && answer->winning_moves == 0)
            (void)visit_moves(grundy, last, pile, answer->grundy, keep_move, answer);
        answer->winning_moves += moves;
    }
    return MTB_OK;
}

mtb_status mtb_stones_moves(mtb_prober *prober, const uint64_t *sizes, size_t count,
                            mtb_stones_fn *visit, void *context)
{
    TRY(require_piles(prober, count));
    uint32_t value = position_value(&prober->grundy, sizes, count);
    for (uint32_t pile = 0; pile < count && value != 0; pile++)
        if (prober_is_cancelled(prober) ||
            (sizes[pile] &&
             !visit_moves(&prober->grundy, (uint32_t)count - 1, pile, value, visit, context)))
            return FAIL(&prober->error, MTB_CANCELLED, "the list of moves was cancelled");
    return MTB_OK;
}
