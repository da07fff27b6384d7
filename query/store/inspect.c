/* Looks through folders for what a person may take for tables, and the library does not. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/os/os.h"
#include "query/store/folders.h"
#include "query/store/tables.h"

struct inspection {
    const struct table_folder *folder;
    bool every_file;
    mtb_warning_fn *warn;
    void *context;
};

/* The board that a folder of this very name holds, or 0x0. */
static mtb_board board_named(const char *name)
{
    mtb_board board = {0, 0};
    if (strlen(name) == 3 && name[1] == 'x')
        board = (mtb_board){(uint8_t)(name[0] - '0'), (uint8_t)(name[2] - '0')};
    return board_is_valid(board) ? board : (mtb_board){0, 0};
}

static bool names_a_ply(const char *name, mtb_board board)
{
    for (int ply = 0; ply <= board_cells(board); ply++)
        if (strcmp(name, strchr(table_name(ply_id(board, ply)).text, '/') + 1) == 0)
            return true;
    return false;
}

static bool ends_with(const char *name, const char *end)
{
    return strlen(name) >= strlen(end) && strcasecmp(name + strlen(name) - strlen(end), end) == 0;
}

/* An entry of a folder. Returns false to stop the listing. */
typedef bool entry_fn(void *context, const char *path, const char *name);

struct entries {
    const char *folder;
    entry_fn *visit;
    void *context;
};

static bool visit_name(void *context, const char *name)
{
    const struct entries *entries = context;
    char path[PATH_BYTES];
    return name[0] == '.' ||
           snprintf(path, sizeof path, "%s/%s", entries->folder, name) >= PATH_BYTES ||
           entries->visit(entries->context, path, name);
}

/* Those that are not hidden, in order of name. Nothing here is an error. */
static void each_entry(const char *folder, entry_fn *visit, void *context)
{
    folder_list(folder, visit_name, &(struct entries){folder, visit, context});
}

struct visit {
    const struct inspection *inspection;
    mtb_board board; /* of the folder in hand */
    bool has_table;
};

/* It names the path as the folder's caller would write it. */
static void remark_on(const struct inspection *inspection, const char *path, const char *remark)
{
    const struct table_folder *folder = inspection->folder;
    mtb_error warning;
    error_set(&warning, "%s%s: %s", folder->name, path + strlen(folder->path), remark);
    inspection->warn(inspection->context, warning.message);
}

static bool visit_ply(void *context, const char *path, const char *name)
{
    struct visit *visit = context;
    if (names_a_ply(name, visit->board))
        visit->has_table = true;
    else if (visit->inspection->every_file && !ends_with(name, ".journal"))
        remark_on(visit->inspection, path,
                  ends_with(name, ".part") ? "ignored: an unfinished file"
                                           : "ignored: not the name of a ply");
    return visit->inspection->every_file || !visit->has_table;
}

static bool visit_top(void *context, const char *path, const char *name)
{
    struct visit *visit = context;
    bool every_file = visit->inspection->every_file;
    visit->board = board_named(name);
    if (strcmp(name, table_name(stones_id()).text) == 0)
        visit->has_table = true;
    else if (!visit->board.rows && every_file && !ends_with(name, ".md"))
        remark_on(visit->inspection, path,
                  "ignored: neither a board's folder, such as 3x4, nor stones.mtb");
    else if (visit->board.rows && path_kind(path) == PATH_DEAD_LINK &&
             !every_file) /* mtb_verify reports it */
        remark_on(visit->inspection, path, "a link to a folder that is not there");
    else if (visit->board.rows && (every_file || !visit->has_table))
        each_entry(path, visit_ply, visit);
    return true;
}

void mtb_tables_inspect(const mtb_tables *tables, unsigned flags, mtb_warning_fn *warn,
                        void *context)
{
    for (size_t i = 0; i < tables->folder_count; i++) {
        struct inspection inspection = {&tables->folders[i], flags & MTB_EVERY_FILE, warn, context};
        const char *folder = inspection.folder->path;
        struct visit visit = {.inspection = &inspection};
        mtb_error fault;
        if (folder_check(inspection.folder, (mtb_board){0, 0}, &fault) != MTB_OK) {
            if (!inspection.every_file)
                warn(context, fault.message);
            continue;
        }
        each_entry(folder, visit_top, &visit);
        if (!visit.has_table && !folder_holds_a_table(folder))
            remark_on(&inspection, folder,
                      "holds no tables: it needs a folder for each board, as in 3x3/ply-00.mtb, or "
                      "stones.mtb");
    }
}
