#include "generator/forward/ledger.h"

#include <stdlib.h>

#include "format/base/error.h"

enum {
    /* On 4x4 a position of ply 2 takes a minute at most, which bounds what a kill can lose. */
    JOURNAL_PLIES = 2,
    /* Threads share this many plies below the one they solve, as far as memory allows. */
    SHARED_PLIES = 4,
    MAX_SHARED_POSITIONS = 100000000,
    POSITION_BYTES = sizeof(uint64_t) + sizeof(atomic_bool),
    MIN_SHARED_EMPTIES = 9,
};

static int last_page(const struct options *options)
{
    uint64_t room = smaller(options->memory / 4 / POSITION_BYTES, MAX_SHARED_POSITIONS);
    int ply = options->max_ply;
    while (ply < options->max_ply + SHARED_PLIES &&
           board_cells(options->board) - ply > MIN_SHARED_EMPTIES &&
           ply_positions(options->board, ply + 1) <= room)
        ply++;
    return ply;
}

uint64_t book_memory(const struct options *options)
{
    uint64_t positions = 0;
    for (int ply = 0; ply <= last_page(options); ply++)
        positions += ply_positions(options->board, ply);
    return positions * POSITION_BYTES;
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

static struct book_page *page_of(struct ledger *ledger, int ply)
{
    return &((struct book *)ledger)->pages[ply];
}

static struct bounds known(struct ledger *ledger, int ply, uint64_t index)
{
    return unpack(atomic_load(&page_of(ledger, ply)->bounds[index]));
}

/* Narrows what is known, and returns it in `bounds`. False if that taught nothing. */
static bool narrow(struct book_page *page, uint64_t index, struct bounds *bounds)
{
    uint64_t old = atomic_load(&page->bounds[index]);
    do
        *bounds = bounds_meet(*bounds, unpack(old));
    while (!atomic_compare_exchange_weak(&page->bounds[index], &old, pack(*bounds)));
    return pack(*bounds) != old;
}

static mtb_status refuse_contradiction(const mtb_position *position, mtb_error *error)
{
    char text[MTB_POSITION_TEXT];
    return FAIL(error, MTB_CORRUPT,
                "the search journal is wrong: its bounds on %s contradict each other",
                mtb_format_position(position, text));
}

static mtb_status record(struct ledger *ledger, int ply, uint64_t index, struct bounds bounds,
                         mtb_error *error)
{
    struct book *book = (struct book *)ledger;
    bounds = bounds_meet(bounds, book->possible);
    bool is_news = narrow(&book->pages[ply], index, &bounds);
    if (bounds.lower <= bounds.upper && (!is_news || ply > book->max_journal_ply))
        return MTB_OK;
    mtb_position position;
    position_at(&book->pages[ply].index, index, &position);
    if (bounds.lower > bounds.upper)
        return refuse_contradiction(&position, error);
    mtb_status status;
#pragma omp critical(journal)
    status = journal_add(&book->journal, &position, bounds, error);
    return status;
}

static bool claim(struct ledger *ledger, int ply, uint64_t index)
{
    return !atomic_exchange(&page_of(ledger, ply)->claimed[index], true);
}

static void release(struct ledger *ledger, int ply, uint64_t index)
{
    atomic_store(&page_of(ledger, ply)->claimed[index], false);
}

static mtb_status recall(void *context, const mtb_position *position, struct bounds bounds,
                         mtb_error *error)
{
    struct book *book = context;
    struct placement placement;
    if (!placement_of(position, &placement) || placement.ply > book->ledger.max_ply)
        return MTB_OK;
    struct book_page *page = &book->pages[placement.ply];
    narrow(page, index_of(&page->index, &placement), &bounds);
    return bounds.lower <= bounds.upper ? MTB_OK : refuse_contradiction(position, error);
}

static mtb_status start(struct book *book, struct run *run)
{
    const struct options *options = &run->options;
    book->ledger = (struct ledger){last_page(options), known, record, claim, release};
    book->possible =
        (struct bounds){-board_max_score(options->board), board_max_score(options->board)};
    book->max_journal_ply = options->max_ply > JOURNAL_PLIES ? options->max_ply : JOURNAL_PLIES;
    for (int ply = 0; ply <= book->ledger.max_ply; ply++) {
        struct book_page *page = &book->pages[ply];
        index_init(&page->index, options->board, ply);
        page->bounds = calloc(page->index.positions, sizeof *page->bounds);
        page->claimed = calloc(page->index.positions, sizeof *page->claimed);
        if (!page->bounds || !page->claimed)
            return FAIL_MEMORY(&run->error);
    }
    return journal_replay(run, recall, book);
}

mtb_status book_open(struct book *book, struct run *run)
{
    TRY(run_agree(run, start(book, run))); /* all have read before any writes */
    return run_agree(run, journal_open(&book->journal, run));
}

mtb_status book_close(struct book *book, mtb_status status, mtb_error *error)
{
    for (int ply = 0; ply <= MTB_MAX_CELLS; ply++) {
        free((void *)book->pages[ply].bounds);
        free((void *)book->pages[ply].claimed);
    }
    return journal_close(&book->journal, status, error);
}
