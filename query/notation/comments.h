/* Takes the comments out of a game's record. */
#pragma once

#include "format/types.h"

enum {
    MAX_RECORD = 4096
};

/* Copies the text without its comments, and with spaces for quotes and what editors add. It refuses
 * a comment that may have swallowed moves. */
mtb_status copy_plain(const char *at, const char *end, char plain[MAX_RECORD + 1],
                      mtb_error *error);
