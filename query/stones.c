/* The stone game. Each stone is a game of its own, whose Grundy value depends only on its distance
 * from the last pile, so a position's value is the XOR over its odd piles. */
#include <stdlib.h>
#include <string.h>

#include "format/base/error.h"
#include "query/prober.h"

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
        grundy->distance_of[value] = (uint32_t)distance;
    }
    return MTB_OK;
}

static mtb_status load(mtb_prober *prober, const struct table *table)
{
    size_t count = table->header.count, xors = 1; /* no XOR of values reaches this */
    while (xors <= (size_t)table->most)
        xors *= 2;
    uint32_t *memory = malloc((count + xors) * sizeof *memory);
    if (!memory)
        return FAIL_MEMORY(&prober->error);
    struct grundy grundy = {count, memory, memory + count};
    memset(grundy.distance_of, 0xFF, xors * sizeof *memory);
    mtb_status status = decode(prober, table, &grundy);
    if (status == MTB_OK)
        prober->grundy = grundy;
    else
        free(memory);
    return status;
}

static mtb_status require_piles(mtb_prober *prober, size_t count)
{
    if (count > MTB_MAX_PILES)
        return FAIL(&prober->error, MTB_BAD_INPUT, "%zu piles are too many: the limit is %d", count,
                    MTB_MAX_PILES);
    if (count <= prober->grundy.count)
        return MTB_OK;
    const struct table *table;
    TRY(tables_require(prober->tables, stones_id(), &table, &prober->error));
    if (count > table->header.count)
        return FAIL(&prober->error, MTB_MISSING, "%s: it has only %zu piles", table->path,
                    (size_t)table->header.count);
    return load(prober, table);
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

mtb_status mtb_stones(mtb_prober *prober, const uint64_t *sizes, size_t count,
                      mtb_stones_answer *answer)
{
    TRY(require_piles(prober, count));
    const struct grundy *grundy = &prober->grundy;
    uint32_t last = (uint32_t)count - 1;
    *answer = (mtb_stones_answer){0};
    for (uint32_t pile = 0; pile < count; pile++)
        answer->grundy ^= sizes[pile] % 2 ? grundy->values[last - pile] : 0;
    for (uint32_t pile = 0; pile < count && answer->grundy != 0; pile++) {
        uint32_t from = last - pile, wanted = answer->grundy ^ grundy->values[from];
        uint64_t moves = sizes[pile] ? count_moves(grundy, from, wanted) : 0;
        if (moves > 0 && answer->winning_moves == 0) {
            uint32_t a = from - 1;
            while (grundy->distance_of[wanted ^ grundy->values[a]] > a)
                a--;
            answer->from = pile;
            answer->to[0] = last - a;
            answer->to[1] = last - grundy->distance_of[wanted ^ grundy->values[a]];
        }
        answer->winning_moves += moves;
    }
    return MTB_OK;
}
