#include <stdbool.h>
#include <stddef.h>

#include "base/types.h"

static const struct {
    const char *name, *text;
} STATUSES[] = {
    [MTB_OK] = {"ok", "done"},
    [MTB_BAD_INPUT] = {"bad_input", "the input was refused"},
    [MTB_MISSING] = {"missing_table", "a table is missing"},
    [MTB_NOT_A_TABLE] = {"not_a_table", "a file is not an mtb table"},
    [MTB_UNSUPPORTED] = {"unsupported_table", "a table is too new for this release"},
    [MTB_CORRUPT] = {"corrupt_table", "a table is damaged"},
    [MTB_WRONG_TABLE] = {"wrong_table", "a file holds another table than its name says"},
    [MTB_NO_MEMORY] = {"no_memory", "not enough memory"},
    [MTB_NO_SPACE] = {"no_space", "not enough disk space"},
    [MTB_TIME_LIMIT] = {"time_limit", "the search reached its time limit"},
    [MTB_CANCELLED] = {"cancelled", "cancelled"},
    [MTB_IO_ERROR] = {"io_error", "a read or write failed"},
};

static bool is_known(mtb_status status)
{
    return (size_t)status < sizeof STATUSES / sizeof *STATUSES;
}

const char *mtb_strerror(mtb_status status)
{
    return is_known(status) ? STATUSES[status].text : "unknown error";
}

const char *mtb_status_name(mtb_status status)
{
    return is_known(status) ? STATUSES[status].name : "unknown";
}
