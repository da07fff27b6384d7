#include "generator/forward/bounds.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "query/mtb.h"

static struct bounds probe_proved(struct shared_store *store, int ply, uint64_t position)
{
    return bounds_find((struct bounds_table *)store, ply, position);
}

static mtb_status store_proved(struct shared_store *store, int ply, uint64_t position,
                               struct bounds bounds, mtb_error *error)
{
    return bounds_record((struct bounds_table *)store, ply, position, bounds, error);
}

static bool mark_busy(struct shared_store *store, int ply, uint64_t position, bool busy)
{
    return atomic_exchange(&((struct bounds_table *)store)->plies[ply].busy[position], busy);
}

bool bounds_table_init(struct bounds_table *proved, mtb_board board, int last_ply)
{
    *proved =
        (struct bounds_table){.store = {last_ply, true, probe_proved, store_proved, mark_busy}};
    for (int ply = 0; ply <= last_ply; ply++) {
        struct ply_bounds *at_ply = &proved->plies[ply];
        index_init(&at_ply->index, board, ply);
        at_ply->bounds = calloc(at_ply->index.positions, sizeof *at_ply->bounds);
        at_ply->busy = calloc(at_ply->index.positions, sizeof *at_ply->busy);
        if (!at_ply->bounds || !at_ply->busy)
            return false;
    }
    return true;
}

void bounds_table_free(struct bounds_table *proved)
{
    for (int ply = 0; ply <= proved->store.last_ply; ply++) {
        free((void *)proved->plies[ply].bounds);
        free((void *)proved->plies[ply].busy);
    }
}

/* NO_BOUNDS packs to 0, so the table takes no memory until it is used. */
static uint64_t pack(struct bounds bounds)
{
    return (uint64_t)(uint32_t)(bounds.lower ^ NO_BOUNDS.lower) << 32 |
           (uint32_t)(bounds.upper ^ NO_BOUNDS.upper);
}

static struct bounds unpack(uint64_t packed)
{
    return (struct bounds){(int32_t)(packed >> 32) ^ NO_BOUNDS.lower,
                           (int32_t)packed ^ NO_BOUNDS.upper};
}

struct bounds bounds_find(const struct bounds_table *proved, int ply, uint64_t position)
{
    ASSERT(ply <= proved->store.last_ply && position < proved->plies[ply].index.positions);
    return unpack(atomic_load(&proved->plies[ply].bounds[position]));
}

static mtb_status refuse_bounds(const struct ply_index *index, uint64_t position,
                                struct bounds bounds, mtb_error *error)
{
    mtb_position culprit;
    char text[MTB_POSITION_TEXT];
    position_at(index, position, &culprit);
    return FAIL(error, MTB_CORRUPT,
                "a contradiction: the margin of %s is at least %" PRId32 ", and at most %" PRId32,
                mtb_format_position(&culprit, text), bounds.lower, bounds.upper);
}

mtb_status bounds_record(struct bounds_table *proved, int ply, uint64_t position,
                         struct bounds bounds, mtb_error *error)
{
    struct ply_bounds *at_ply = &proved->plies[ply];
    uint64_t old = atomic_load(&at_ply->bounds[position]);
    do {
        bounds = bounds_meet(bounds, unpack(old));
        if (bounds.lower > bounds.upper)
            return refuse_bounds(&at_ply->index, position, bounds, error);
    } while (!atomic_compare_exchange_weak(&at_ply->bounds[position], &old, pack(bounds)));
    if (pack(bounds) == old || !proved->listener)
        return MTB_OK;
    return proved->listener(proved->context, &at_ply->index, position, bounds, error);
}
