#include "query/cli/folders.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "installed.h"

/* Follows a relative path from the program's folder, without ".." in the result. */
static mtb_status add_beside(mtb_tables *tables, const char *program, const char *relative,
                             mtb_error *error)
{
    const char *end = strrchr(program, '/');
    for (; end > program && strncmp(relative, "../", 3) == 0; relative += 3)
        end = memrchr(program, '/', (size_t)(end - program));
    char folder[2 * PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s/%s", (int)(end - program), program, relative);
    return mtb_tables_add_folder(tables, folder, error);
}

/* A copy of the program with no tables near it still works, by search. */
static mtb_status add_shipped(mtb_tables *tables, mtb_error *error)
{
    char program[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    if (length <= 0)
        return MTB_OK;
    program[length] = '\0';
    mtb_status status = add_beside(tables, program, INSTALLED_TABLES, error);
    if (status == MTB_MISSING)
        status = add_beside(tables, program, "../tables", error);
    return status == MTB_MISSING ? MTB_OK : status;
}

mtb_status add_table_folders(mtb_tables *tables, const struct args *args, mtb_error *error)
{
    for (int i = 0; i < args->folder_count; i++)
        TRY(mtb_tables_add_folders(tables, args->folders[i], error));
    if (args->given & OPT_TABLES)
        return MTB_OK;
    const char *list = getenv("MTB_TABLES");
    TRY(mtb_tables_add_folders(tables, list ? list : "", error));
    return add_shipped(tables, error);
}
