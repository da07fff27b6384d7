/* `--search`: solves every position of the ply --max-ply by forward search. */
#pragma once

#include "generator/run.h"

/* The most that it will hold. The threads' transposition tables shrink to fit --memory. */
uint64_t forward_memory(const struct options *options);

/* About what the journal will take. */
uint64_t forward_disk(const struct options *options);

/* Gives every rank the margins by index, for the caller to free. */
mtb_status forward_solve(struct run *run, int32_t **margins);
