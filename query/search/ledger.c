#include "query/search/ledger.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "query/mtb.h"

bool ledger_init(struct ledger *ledger, mtb_board board, int last_ply)
{
    memset(ledger, 0, sizeof *ledger);
    ledger->last_ply = last_ply;
    for (int ply = 0; ply <= last_ply; ply++) {
        struct ledger_page *page = &ledger->pages[ply];
        index_init(&page->index, board, ply);
        page->bounds = calloc(page->index.positions, sizeof *page->bounds);
        page->claimed = calloc(page->index.positions, sizeof *page->claimed);
        if (!page->bounds || !page->claimed)
            return false;
    }
    return true;
}

void ledger_free(struct ledger *ledger)
{
    for (int ply = 0; ply <= ledger->last_ply; ply++) {
        free((void *)ledger->pages[ply].bounds);
        free((void *)ledger->pages[ply].claimed);
    }
}

/* NO_BOUNDS packs to 0, so a page takes no memory until it is used. */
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

struct bounds ledger_find(const struct ledger *ledger, int ply, uint64_t position)
{
    return unpack(atomic_load(&ledger->pages[ply].bounds[position]));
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

mtb_status ledger_record(struct ledger *ledger, int ply, uint64_t position, struct bounds bounds,
                         mtb_error *error)
{
    struct ledger_page *page = &ledger->pages[ply];
    uint64_t old = atomic_load(&page->bounds[position]);
    do {
        bounds = bounds_meet(bounds, unpack(old));
        if (bounds.lower > bounds.upper)
            return refuse_bounds(&page->index, position, bounds, error);
    } while (!atomic_compare_exchange_weak(&page->bounds[position], &old, pack(bounds)));
    if (pack(bounds) == old || !ledger->listener)
        return MTB_OK;
    return ledger->listener(ledger->context, &page->index, position, bounds, error);
}

bool ledger_claim(struct ledger *ledger, int ply, uint64_t position)
{
    return !atomic_exchange(&ledger->pages[ply].claimed[position], true);
}

void ledger_release(struct ledger *ledger, int ply, uint64_t position)
{
    atomic_store(&ledger->pages[ply].claimed[position], false);
}
