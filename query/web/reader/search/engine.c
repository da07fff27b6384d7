/* The search as a WebAssembly module, for engine.ts. It has no tablebase, since the reader asks it
 * only past the last table. A question is written into `exchange`, and the answer is left there. */
#include "base/error.h"
#include "query/search/pv.h"
#include "query/search/root.h"

#define EXPORT(name) __attribute__((export_name(name)))

enum {
    MEMORY = 64 << 20
};

/* All of 32 bits, so that JavaScript sees one array. */
static struct exchange {
    int32_t rows, cols, cells[MTB_MAX_CELLS];
    int32_t margin, first_score, best_cell, best_number;
    int32_t last_cell; /* of the move just made, if its siblings will be asked about; else -1 */
} exchange;

static struct search search;

/* engine.ts words the failures, which keeps printf out of the download. */
void error_set(mtb_error *error, const char *format, ...)
{
    (void)error, (void)format;
}

/* On the position without the number in `cleared`, which may be -1. */
__attribute__((noinline)) static void begin(int cleared, bool wants_scores)
{
    mtb_position position = {{(uint8_t)exchange.rows, (uint8_t)exchange.cols}, {0}};
    for (int cell = 0; cell < MTB_MAX_CELLS; cell++)
        position.cells[cell] = cell == cleared ? 0 : (uint8_t)exchange.cells[cell];
    search_begin(&search, &(struct question){&position, .wants_scores = wants_scores});
}

struct exchange *engine_start(void);
mtb_status engine_margin(void), engine_best(void), engine_perfect(void);

EXPORT("start") struct exchange *engine_start(void)
{
    search_init(&search, MEMORY, NULL);
    return &exchange;
}

EXPORT("margin") mtb_status engine_margin(void)
{
    if (exchange.last_cell >= 0) {
        begin(exchange.last_cell, false);
        TRY(search_prepare_moves(&search, &search.root, 1));
    }
    begin(-1, false);
    return search_root(&search, &exchange.margin);
}

/* For a position that is not full, given its margin. */
static mtb_status find_move(int32_t *first_score)
{
    unsigned move;
    begin(-1, first_score != NULL);
    TRY(pv_move(&search, &search.root, exchange.margin, &move, first_score));
    exchange.best_cell = move_cell(move);
    exchange.best_number = node_number(&search.root, move_pick(move));
    return MTB_OK;
}

EXPORT("best") mtb_status engine_best(void)
{
    return find_move(&exchange.first_score);
}

EXPORT("perfect") mtb_status engine_perfect(void)
{
    return find_move(NULL);
}
