#include "query/cli/advice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/cli/numbers.h"
#include "base/error.h"

enum {
    MOST_CELLS_QUICK = 12, /* whose tables take less than a gigabyte */
    MOST_CELLS_WHOLE = 14, /* that one machine can solve */
};

void advise(mtb_error *error, const char *format, ...)
{
    char advice[sizeof error->message];
    size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(advice, sizeof advice, format, arguments);
    va_end(arguments);
    (void)snprintf(error->message + length, sizeof error->message - length, "; %.1000s", advice);
}

void advise_on_status(mtb_error *error, mtb_status status)
{
    if (status == MTB_UNSUPPORTED)
        advise(error, "upgrade mtb");
    if (status == MTB_CORRUPT)
        advise(error, "`mtb verify --sample 1000 --search` checks the tables");
    if (status == MTB_TIME_LIMIT)
        advise(error, "--time-limit 0 waits for the answer");
}

void advise_making_ply(mtb_error *error, mtb_board board, int ply)
{
    int cells = board.rows * board.cols;
    if (cells > MOST_CELLS_WHOLE)
        advise(error,
               "`mtb-gen matrix %dx%d -o DIR --search --max-ply %d` makes it, but searches %s "
               "position%s, which can take hours or days",
               board.rows, board.cols, ply, with_commas(mtb_position_count(board, ply)).text,
               ply == 0 ? "" : "s");
    else
        advise(error, "`mtb-gen matrix %dx%d -o DIR` makes it%s", board.rows, board.cols,
               cells > MOST_CELLS_QUICK ? ", and --dry-run shows the gigabytes that it needs" : "");
}
