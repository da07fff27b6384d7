/* Tables that are already in the folder: which are sound, and their values. */
#pragma once

#include "generator/parallel/partition.h"
#include "generator/run.h"
#include "query/store/files.h"

/* Opens a table of the run's folder, for the caller to close. */
mtb_status existing_open(const struct run *run, struct table_id id, struct table **table,
                         mtb_error *error);

/* The count of values in a table whose header is sound; 0 if there is none. */
uint64_t existing_count(const struct run *run, struct table_id id);

/* Checks every byte, shared among the ranks. A damaged table is announced and is not sound. One
 * from a newer release may be finished work, so it is an error. */
mtb_status existing_check(struct run *run, struct table_id id, bool *sound);

/* Holds the values of a second proof to the table that they are about to replace, if it is
 * sound. */
mtb_status existing_compare(struct run *run, struct table_id id, const int32_t *margins);

/* Reads a span into a buffer, to the end of its last row. */
mtb_status existing_load(const struct table *table, const struct partition *partition,
                         struct span span, uint8_t *values, mtb_error *error);
