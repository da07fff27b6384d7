/* Reads the stone game's input: whole numbers up to 2^63 - 1, with any white space between. */
#pragma once

#include "base/cli/report.h"
#include "query/mtb.h"

struct piles {
    size_t count;
    uint64_t sizes[MTB_MAX_PILES];
};

/* A reader at its start has a stream or a text, and is otherwise all zeros. */
struct pile_reader {
    FILE *stream;
    const char *text; /* what is left of an argument, if there is no stream */
    uint64_t newlines, cases;
};

/* One argument may hold several sizes. MTB_BAD_INPUT. */
mtb_status read_pile_arguments(char *const *arguments, int count, struct piles *piles,
                               mtb_error *error);

/* Reads a count, then that many sizes. `found` is false if the stream ends before the count. */
mtb_status read_case(struct pile_reader *reader, struct piles *piles, bool *found,
                     mtb_error *error);

/* Reads the count of cases that opens an HNOI file. */
mtb_status read_case_count(struct pile_reader *reader, uint64_t *count, mtb_error *error);

/* Whether anything but white space is left. */
bool has_more(struct pile_reader *reader);
