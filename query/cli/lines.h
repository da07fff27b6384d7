/* Lines from standard input, in a fixed buffer. LF, CRLF and a lone CR all end a line. Standard
 * output is flushed before each wait, so another program can hold a conversation over pipes. */
#pragma once

#include "base/cli/report.h"

enum {
    MAX_LINE_BYTES = 4096
};

struct lines {
    uint64_t number; /* of the last line, from 1 */
    size_t start, end;
    size_t whole; /* where the last whole line in the buffer ends */
    bool at_end, after_cr;
    bool skips_rest; /* of a line that was too long */
    char buffer[1 << 16];
};

struct line {
    const char *text; /* NULL at the end of the input; lasts until the next call */
    size_t length;
};

void lines_init(struct lines *lines);

/* Whether the next line has been read already, so that asking for it will not wait. */
bool lines_ready(const struct lines *lines);

/* MTB_BAD_INPUT as soon as a line passes the limit, and the next call skips the rest of it;
 * MTB_IO_ERROR. */
mtb_status lines_next(struct lines *lines, struct line *line, mtb_error *error);
