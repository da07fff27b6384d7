#include "query/cli/folders.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/program/program.h"
#include "installed.h"

/* Follows a relative path from the program's folder, without ".." in the result. */
static mtb_status add_beside(mtb_tables *tables, const char *program, const char *relative,
                             mtb_error *error)
{
    const char *end = strrchr(program, '/');
    for (; end > program && strncmp(relative, "../", 3) == 0; relative += 3)
        while (--end > program && *end != '/')
            continue;
    char folder[2 * PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s/%s", (int)(end - program), program, relative);
    return mtb_tables_add_folder(tables, folder, error);
}

/* The full path serves where the program's folder is a link that leads out of the installation. A
 * program with no tables at all still works, by search. */
static mtb_status add_shipped(mtb_tables *tables, mtb_error *error)
{
    char program[PATH_BYTES];
    bool found = program_path(program);
    mtb_status status =
        found ? add_beside(tables, program, TABLES_FROM_PROGRAM, error) : MTB_MISSING;
    if (status == MTB_MISSING && found)
        status = add_beside(tables, program, "../tables", error);
    if (status == MTB_MISSING)
        status = mtb_tables_add_folder(tables, TABLES_IN_FULL, error);
    return status == MTB_MISSING ? MTB_OK : status;
}

mtb_status add_table_folders(struct session *session, bool is_named, bool warns)
{
    const struct option_value *given = option(session, OPT_TABLES);
    is_named |= given->count > 0;
    const char *list = is_named ? NULL : getenv("MTB_TABLES");
    for (int i = 0; i < given->count; i++)
        TRY(mtb_tables_add_folders(session->tables, given->texts[i], &session->error));
    if (list)
        TRY(mtb_tables_add_folders(session->tables, list, &session->error));
    if (warns)
        mtb_tables_inspect(session->tables, 0, put_warning, "mtb");
    return is_named ? MTB_OK : add_shipped(session->tables, &session->error);
}
