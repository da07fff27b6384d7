/* Table files, mapped into memory. */
#ifndef QUERY_STORE_MAPPING_H
#define QUERY_STORE_MAPPING_H

#include "format/table.h"

/* Maps a file that should hold table `id`, and keeps no descriptor. MTB_MISSING if there is none.
 */
mtb_status table_map(const char *path, struct table_id id, struct table **table, mtb_error *error);

/* Frees a table, mapped or not. NULL is allowed. */
void table_close(struct table *table);

/* Lets go of the pages that have been read, which would count as memory held. */
void table_release_pages(const struct table *table);

#endif
