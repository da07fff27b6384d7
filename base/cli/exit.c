#include "base/cli/exit.h"

enum exit_code exit_code_of(mtb_status status)
{
    switch (status) {
    case MTB_OK:
        return EXIT_DONE;
    case MTB_BAD_INPUT:
        return EXIT_REFUSED;
    case MTB_MISSING:
        return EXIT_MISSING;
    case MTB_NOT_A_TABLE:
    case MTB_UNSUPPORTED:
    case MTB_CORRUPT:
    case MTB_WRONG_TABLE:
        return EXIT_DAMAGED;
    case MTB_NO_MEMORY:
    case MTB_NO_SPACE:
    case MTB_TIME_LIMIT:
    case MTB_CANCELLED:
        return EXIT_RESOURCES;
    case MTB_IO_ERROR:
        break;
    }
    return EXIT_IO;
}
