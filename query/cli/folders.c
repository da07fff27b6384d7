/* Where mtb looks for tables. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "installed.h"
#include "query/cli/session.h"

static mtb_status add_list(struct session *session, const char *list)
{
    mtb_status status = MTB_OK;
    for (size_t length; *list && status == MTB_OK; list += length + (list[length] == ':')) {
        char folder[PATH_MAX];
        length = strcspn(list, ":");
        if (length >= sizeof folder)
            return FAIL(&session->error, MTB_BAD_INPUT,
                        "a folder's name is too long: the limit is %d bytes", PATH_MAX - 1);
        memcpy(folder, list, length);
        folder[length] = '\0';
        if (length > 0)
            status = mtb_tables_add_folder(session->tables, folder, &session->error);
    }
    return status;
}

/* Follows a relative path from the program's folder, without ".." in the result. */
static mtb_status add_beside(struct session *session, const char *program, const char *relative)
{
    const char *end = strrchr(program, '/');
    for (; end > program && strncmp(relative, "../", 3) == 0; relative += 3)
        end = memrchr(program, '/', (size_t)(end - program));
    char folder[2 * PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s/%s", (int)(end - program), program, relative);
    return mtb_tables_add_folder(session->tables, folder, &session->error);
}

/* A copy of the program with no tables near it still works, by search. */
static mtb_status add_shipped(struct session *session)
{
    char program[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    if (length <= 0)
        return MTB_OK;
    program[length] = '\0';
    mtb_status status = add_beside(session, program, INSTALLED_TABLES);
    if (status == MTB_MISSING)
        status = add_beside(session, program, "../tables");
    return status == MTB_MISSING ? MTB_OK : status;
}

mtb_status add_table_folders(struct session *session)
{
    mtb_status status = MTB_OK;
    for (int i = 0; i < session->args.folder_count && status == MTB_OK; i++)
        status = add_list(session, session->args.folders[i]);
    if (has_option(session, OPT_TABLES))
        return status;
    const char *list = getenv("MTB_TABLES");
    if (list)
        status = add_list(session, list);
    return status == MTB_OK ? add_shipped(session) : status;
}
