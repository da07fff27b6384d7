/* A small transposition table for the threads that search the moves of one position, where the same
 * positions recur. One call owns it, so it holds one board. It has a fixed size, and loses entries.
 * A thread that finds an entry in use does without it, so none ever waits. */
#pragma once

#include "query/search/shared.h"

enum {
    SHARED_TT_EMPTIES = 9 /* nodes with fewer are too many, and stay in each thread's own table */
};

/* For the caller to free. NULL when out of memory. */
struct shared_store *shared_tt_new(mtb_board board);
