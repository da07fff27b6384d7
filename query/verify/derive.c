#include "query/verify/derive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"
#include "query/probe/cost.h"
#include "query/probe/pool.h"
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

mtb_status refuse_wrong_value(const struct table *table, uint64_t index, int32_t stored,
                              const char *source, int32_t derived, mtb_error *error)
{
    mtb_position position;
    char text[MTB_POSITION_TEXT];
    position_at(&table->index, index, &position);
    return FAIL(error, MTB_CORRUPT, "%s: wrong value: %s has margin %" PRId32 ", but %s %" PRId32,
                table->path, mtb_format_position(&position, text), stored, source, derived);
}

struct sampling {
    const struct table *table, *next;
    uint64_t size;
    int empties;
};

static mtb_status derive_value(const struct sampling *sampling, mtb_prober *worker, uint64_t index)
{
    const struct table *table = sampling->table;
    int32_t stored, derived, second_score;
    const char *source = BY_NEXT_PLY;
    mtb_position position;
    TRY(cache_read(&worker->cache, table, index, &stored, &worker->error));
    position_at(&table->index, index, &position);
    if (sampling->next) {
        TRY(best_successor(worker, sampling->next, &position, &derived));
    } else if (sampling->empties > 0) {
        source = "the search gives";
        struct question question = prober_question(worker, &position);
        question.tablebase = NULL;
        prober_begin(worker, &question, clock_seconds());
        TRY(search_root(&worker->search, &derived));
    } else {
        source = "the rules give";
        board_scores(&position, &derived, &second_score);
        derived -= second_score;
    }
    return stored == derived
               ? MTB_OK
               : refuse_wrong_value(table, index, stored, source, derived, &worker->error);
}

/* The ply is cut into as many stretches as the sample has values. Returns where one starts. */
static uint64_t start_of_stretch(void *context, size_t item)
{
    const struct sampling *sampling = context;
    uint64_t count = sampling->table->header.count;
    return count / sampling->size * item + smaller(item, count % sampling->size);
}

static mtb_status derive_values(void *context, mtb_prober *worker, size_t first, size_t end)
{
    const struct sampling *sampling = context;
    for (size_t item = first; item < end; item++) {
        uint64_t start = start_of_stretch(context, item),
                 length = start_of_stretch(context, item + 1) - start;
        TRY(derive_value(sampling, worker,
                         start + scramble(sampling->table->header.count + item) % length));
    }
    return MTB_OK;
}

static uint64_t cost_of_value(void *context, size_t item)
{
    const struct sampling *sampling = context;
    (void)item;
    return sampling->next ? (uint64_t)sampling->empties * sampling->empties
                          : search_cost(sampling->empties);
}

mtb_status derive_sample(struct progress *progress, const struct table *table,
                         const struct table *next, uint64_t sample)
{
    struct sampling sampling = {table, next, smaller(sample, table->header.count),
                                board_cells(table->index.board) - table->index.ply};
    return pool_run(progress, &(struct job){sampling.size, &sampling, cost_of_value, derive_values,
                                            .steps = start_of_stretch});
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
