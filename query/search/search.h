/* The state of a search. docs/search.md gives the method, pvs.c the main loop, and root.h the
 * questions that it answers. */
#pragma once

#include "query/mtb.h"
#include "query/search/long_game.h"
#include "query/search/movepick.h"
#include "query/search/shared.h"
#include "query/search/shortcuts.h"
#include "query/search/tt.h"

enum {
    NO_PROBE_PLY = -1
};

/* How a search reads tables, of which it knows nothing else. Messages go where the search's do. */
struct tablebase {
    /* Finds the first ply from `from` on that is worth probing, or NO_PROBE_PLY. */
    mtb_status (*find)(void *context, mtb_board board, int from, int *ply);
    /* Reads the margin of a position of the ply that was last found. */
    mtb_status (*probe)(void *context, const mtb_position *position, int32_t *margin);
    /* Bounds a position's margin by the stored margins of the positions that can precede it. */
    mtb_status (*bound)(void *context, const mtb_position *position, struct bounds *bounds);
    void *context;
};

/* Returns MTB_OK to go on, or else MTB_TIME_LIMIT or MTB_CANCELLED. The search has no clock, so
 * this also sets the seconds that its messages give. */
typedef mtb_status watch_fn(void *context, mtb_progress *progress);

/* All that the search is told of a question. Only the position is required. */
struct question {
    const mtb_position *position;      /* which is legal */
    const int32_t *margin;             /* of the position, if that is known */
    const struct tablebase *tablebase; /* with none, the answer owes nothing to any table */
    struct shared_store *shared;
    bool wants_scores;       /* it saves time if final scores come next */
    bool wants_early_bounds; /* which only a caller that may stop the search has a use for */
    watch_fn *watch;         /* called every millisecond or so */
    void *context;
};

/* One question at a time, and what is kept from one to the next. A prober owns one, and so does
 * each thread of the generator. Only its owner's thread touches it.
 *
 * Whatever is kept is true of the game, whichever question proved it, so a failure spoils nothing.
 * The transposition table and the long game together stay within `memory`. */
struct search {
    enum vectors vectors;
    mtb_error *error;

    /* Kept from one question to the next, and made when first needed. */
    size_t memory;
    struct tt tt;
    struct tt late_tt; /* for the smallest trees that are looked up */
    struct long_game long_game;
    struct tt final_scores; /* the margin as a lower bound, and the first score as an upper */
    struct shortcuts shortcuts;
    struct ordering ordering;
    struct kept_means means;
    struct ply_index *indexes[MTB_MAX_CELLS + 1];
    struct geometry geometry;
    uint64_t earlier_nodes; /* of the questions before this one */

    /* The question in hand. After a failure, values mean nothing and none is stored. */
    struct question question; /* whose position and margin are read only at its beginning */
    mtb_status status;
    struct node root;
    mtb_progress progress; /* with what is proved of the root's margin */
    int probe_ply;         /* where it stops and probes a table, or NO_PROBE_PLY */
    int top_empties;       /* of the node that search_window was given */
};

/* Its messages go to `error`. */
void search_init(struct search *search, size_t memory, mtb_error *error);

void search_begin(struct search *search, const struct question *question);

/* Of all its questions. */
static inline uint64_t search_nodes(const struct search *search)
{
    return search->earlier_nodes + search->progress.nodes;
}

/* Sets the probe ply for a search from that ply. */
mtb_status search_find_probe_ply(struct search *search, int from);

/* Asks the question's watch whether to go on. */
void search_poll(struct search *search);

void search_out_of_memory(struct search *search);

/* The node's index in its ply, or 0 after setting search->status. */
uint64_t search_index(struct search *search, const struct node *node);

/* Whether the long game covers the node. If it does not, and that is worth the time and fits in
 * memory, this solves the long game from the node on. */
bool search_prepare_long_game(struct search *search, const struct node *node);

/* Saves time for a caller that is about to search many nodes that lie so many plies after this one.
 */
mtb_status search_prepare_moves(struct search *search, const struct node *node, int plies);

/* Whether the long game from a node with that many empty cells fits in memory. */
bool search_long_game_fits(const struct search *search, int empties);

/* Bounds what it keeps, and drops that. */
void search_set_memory(struct search *search, size_t bytes);

/* Frees what it holds. It can be used again. */
void search_clear(struct search *search);
