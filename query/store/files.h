/* Table files, mapped into memory. */
#pragma once

#include "format/table.h"

/* Maps a file that should hold table `id`, and keeps no descriptor. MTB_MISSING if there is none.
 * The kernel reads no more than is touched, until table_read_ahead says otherwise. */
mtb_status table_map(const char *path, struct table_id id, struct table **table, mtb_error *error);

/* The same, but messages call the file `name`, and with no `id` it may hold any table. */
mtb_status table_map_as(const char *path, const char *name, const struct table_id *id,
                        struct table **table, mtb_error *error);

/* Frees a table, mapped or not. NULL is allowed. */
void table_close(struct table *table);

/* Tells the kernel whether to read ahead, which suits a pass through the whole table. */
void table_read_ahead(const struct table *table, bool wanted);

/* Lets go of the pages that have been read, which would count as memory held. */
void table_release_pages(const struct table *table);
