/* Where mtb looks for tables. */
#pragma once

#include "query/cli/session.h"

/* Adds the folders of --tables. If no folder is named, there or by `is_named`, it adds those of
 * MTB_TABLES and then the shipped ones. With `warns`, it warns of any that the user named in
 * vain. */
mtb_status add_table_folders(struct session *session, bool is_named, bool warns);
