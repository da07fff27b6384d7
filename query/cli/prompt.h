/* Reads what a player types, in either game. */
#pragma once

#include "query/cli/lines.h"

enum request {
    ASK_MOVE, /* any text but the words below */
    ASK_HINT,
    ASK_MOVES,
    ASK_UNDO,
    ASK_HELP, /* also an empty line */
    ASK_QUIT, /* also the end of the input */
};

struct prompt {
    struct lines input;
    char text[MAX_LINE_BYTES + 1]; /* the last line, trimmed */
};

/* Prints the question and waits. MTB_BAD_INPUT for a line that is too long; MTB_IO_ERROR. */
mtb_status prompt_ask(struct prompt *prompt, const char *question, enum request *request,
                      mtb_error *error);
