/* Opens table files. */
#pragma once

#include "format/table.h"

/* Opens a file that should hold table `id`, or any table if that is NULL. Messages call it `name`.
 * It is read by position, unless `maps`. MTB_MISSING if there is none. */
mtb_status table_open(const char *path, const char *name, const struct table_id *id, bool maps,
                      struct table **table, mtb_error *error);
