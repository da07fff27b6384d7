/* Where mtb looks for tables. */
#ifndef QUERY_CLI_FOLDERS_H
#define QUERY_CLI_FOLDERS_H

#include "query/cli/args.h"

/* Adds the folders of --tables, or else of MTB_TABLES and then the shipped ones. With `inspect`,
 * warns of any that the user named in vain. */
mtb_status add_table_folders(mtb_tables *tables, const struct args *args, bool inspect,
                             mtb_error *error);

#endif
