#include "query/verify/derive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"
#include "query/search/root.h"

static mtb_status best_successor(mtb_prober *prober, const struct table *next,
                                 const mtb_position *position, int32_t *best)
{
    struct placement parent;
    (void)placement_of(position, &parent);
    int cells = board_cells(position->board), cols = position->board.cols;
    *best = first_player_moves(parent.ply) ? INT32_MIN : INT32_MAX;
    for (int cell = 0; cell < cells; cell++) {
        for (int number = 1; number <= cells && !position->cells[cell]; number++) {
            if (parent.subset >> (number - 1) & 1)
                continue;
            struct placement child = parent;
            child.subset |= 1U << (number - 1);
            child.spot_of[number] = (uint8_t)spot_at(cell / cols, cell % cols);
            int32_t margin;
            TRY(cache_read(&prober->cache, next, index_of(&next->index, &child), &margin,
                           &prober->error));
            if (mover_prefers(parent.ply, margin, *best))
                *best = margin;
        }
    }
    return MTB_OK;
}

static mtb_status derive_value(mtb_prober *prober, struct block_cache *own,
                               const struct table *table, const struct table *next, uint64_t index)
{
    int32_t stored, derived, second_score;
    const char *source = "the next ply gives";
    mtb_position position;
    if (prober_is_cancelled(prober))
        return FAIL(&prober->error, MTB_CANCELLED, "the check was cancelled");
    TRY(cache_read(own, table, index, &stored, &prober->error));
    position_at(&table->index, index, &position);
    if (next) {
        TRY(best_successor(prober, next, &position, &derived));
    } else if (table->header.id.ply < board_cells(position.board)) {
        source = "the search gives";
        struct question question = prober_question(prober, &position);
        question.tablebase = NULL;
        prober_begin(prober, &question, clock_seconds());
        TRY(search_root(&prober->search, &derived));
    } else {
        source = "the rules give";
        board_scores(&position, &derived, &second_score);
        derived -= second_score;
    }
    char text[MTB_POSITION_TEXT];
    if (stored != derived)
        return FAIL(&prober->error, MTB_CORRUPT,
                    "%s: wrong value: %s has margin %" PRId32 ", but %s %" PRId32, table->path,
                    mtb_format_position(&position, text), stored, source, derived);
    return MTB_OK;
}

mtb_status derive_ply(mtb_prober *prober, const struct table *table, const struct table *next,
                      uint64_t sample)
{
    /* The table may be closed after this, so its blocks stay out of the prober's cache. */
    struct block_cache own = {0};
    uint64_t count = table->header.count, start = 0;
    sample = smaller(sample, count);
    mtb_status status = MTB_OK;
    for (uint64_t i = 0; i < sample && status == MTB_OK; i++) {
        uint64_t stretch = count / sample + (i < count % sample); /* one value from each */
        status = derive_value(prober, &own, table, next, start + scramble(count + i) % stretch);
        start += stretch;
    }
    cache_clear(&own);
    return status;
}

/* A value is right if no move leads to it, and some move leads to each smaller one. */
static mtb_status check_mex(const struct table *table, const void *stored, uint32_t *values,
                            bool *reached, mtb_error *error)
{
    for (size_t distance = 0; distance < table->header.count; distance++) {
        uint32_t value = values[distance] =
            (uint32_t)value_at(stored, table->header.width, distance);
        bool right = !reached[value];
        for (uint32_t less = distance ? values[distance - 1] : 0; less < value; less++)
            right = right && reached[less];
        if (!right)
            return FAIL(error, MTB_CORRUPT, "%s: wrong value: %" PRIu32 " at distance %zu",
                        table->path, value, distance);
        for (size_t other = 0; other <= distance; other++)
            reached[value ^ values[other]] = true;
    }
    return MTB_OK;
}

mtb_status derive_stones(const struct table *table, mtb_error *error)
{
    size_t count = table->header.count;
    uint32_t *memory = malloc(2 * count * sizeof *memory);
    bool *reached = calloc(2 * (size_t)table->most + 1, sizeof *reached);
    uint64_t hash = 0;
    mtb_status status = memory && reached ? MTB_OK : FAIL_MEMORY(error);
    if (status == MTB_OK)
        status = table_check_blocks(table, 0, header_blocks(&table->header), memory, &hash, error);
    if (status == MTB_OK)
        status = check_mex(table, memory, memory + count, reached, error);
    free(memory);
    free(reached);
    return status;
}
