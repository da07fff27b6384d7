/* The exact value of any position: from its table if there is one, and else by alpha-beta search
 * down to the next ply that has a table, or to the end. docs/search.md gives the ideas. */
#ifndef QUERY_SEARCH_SEARCH_H
#define QUERY_SEARCH_SEARCH_H

#include "query/cache.h"
#include "query/mtb.h"
#include "query/search/memo.h"
#include "query/search/tactics.h"

/* Lets threads share the first plies of one search, and the generator journal them. Up to
 * `max_ply` it takes the place of the memo. Its bounds are margins. */
struct ledger {
    int max_ply;
    struct bounds (*known)(struct ledger *, int ply, uint64_t index);
    mtb_status (*record)(struct ledger *, int ply, uint64_t index, struct bounds, mtb_error *);
    /* A claim tells other threads to try the position's siblings first. False if it is taken. */
    bool (*claim)(struct ledger *, int ply, uint64_t index);
    void (*release)(struct ledger *, int ply, uint64_t index);
};

struct search_options {
    bool allowed;
    bool portable;     /* use no special instructions */
    double time_limit; /* seconds; 0 for none */
    uint64_t shuffle;  /* if not 0, the seed of another move order */
    mtb_progress_fn *progress;
    void *progress_context;
    struct ledger *ledger;
};

struct search {
    struct search_options options;
    mtb_tables *tables;
    struct block_cache *cache;
    mtb_error *error;

    /* Kept from one question to the next, and made when first needed. */
    struct memo memo;
    struct endgame *endgame;
    struct pairing pairings[MAX_PAIRING_EMPTIES + 1];
    struct ply_index *indexes[MTB_MAX_CELLS + 1];
    struct geometry geometry;
    const struct tactics *tactics;

    /* The question in hand. After a failure, values mean nothing and none is remembered. */
    mtb_status status;
    struct node root;
    mtb_progress progress; /* with what is proved of the root's margin */
    double started, next_report;
    const struct table *horizon; /* the table where the search stops, or NULL */
    int top_empties;             /* where it began */
};

/* Starts a question about a legal position, and the clock. */
void search_begin(struct search *search, const mtb_position *position);

/* The node's value for its mover, clamped to [alpha, beta]. Check search->status afterwards. */
int32_t search_window(struct search *search, const struct node *node, int32_t alpha, int32_t beta);

/* The margin of the position given to search_begin. */
mtb_status search_root(struct search *search, int32_t *margin);

/* The node's key in a memo. */
uint64_t search_key(struct search *search, const struct node *node);

/* Frees what it holds. It can be used again. */
void search_clear(struct search *search);

#endif
