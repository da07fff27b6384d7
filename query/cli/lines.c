#include "query/cli/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void lines_init(struct lines *lines)
{
    lines->number = lines->start = lines->end = lines->whole = 0;
    lines->at_end = lines->after_cr = false;
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* Moves the unfinished line to the front, and reads more after it. */
static mtb_status refill(struct lines *lines, mtb_error *error)
{
    lines->end -= lines->start;
    memmove(lines->buffer, lines->buffer + lines->start, lines->end);
    lines->start = 0;
    fflush(stdout);
    ssize_t got;
    do
        got = read(STDIN_FILENO, lines->buffer + lines->end,
                   (unsigned)(sizeof lines->buffer - lines->end));
    while (got < 0 && errno == EINTR);
    if (got < 0)
        return FAIL(error, MTB_IO_ERROR, "cannot read standard input: %s", strerror(errno));
    lines->at_end = got == 0;
    lines->whole = lines->end += (size_t)got;
    while (lines->whole > 0 && !ends_line(lines->buffer[lines->whole - 1]))
        lines->whole--;
    return MTB_OK;
}

static size_t end_of_line(const struct lines *lines, size_t at)
{
    while (at < lines->end && !ends_line(lines->buffer[at]))
        at++;
    return at;
}

bool lines_ready(const struct lines *lines)
{
    bool skips =
        lines->after_cr && lines->start < lines->end && lines->buffer[lines->start] == '\n';
    return lines->start + skips < lines->whole;
}

mtb_status lines_next(struct lines *lines, struct line *line, mtb_error *error)
{
    bool too_long = false;
    size_t at;
    for (;;) {
        if (lines->after_cr && lines->start < lines->end) {
            lines->start += lines->buffer[lines->start] == '\n';
            lines->after_cr = false;
        }
        at = end_of_line(lines, lines->start);
        if (at - lines->start > MAX_LINE_BYTES) {
            too_long = true;
            lines->start = at;
        }
        if (at < lines->end || lines->at_end)
            break;
        if (refill(lines, error) != MTB_OK)
            return MTB_IO_ERROR;
    }
    bool has_ending = at < lines->end, exists = has_ending || at > lines->start || too_long;
    *line = (struct line){exists ? lines->buffer + lines->start : NULL, at - lines->start};
    lines->after_cr = has_ending && lines->buffer[at] == '\r';
    lines->start = at + has_ending;
    lines->number += exists;
    if (too_long)
        error_set(error, "the line is too long: the limit is %d bytes", MAX_LINE_BYTES);
    return too_long ? MTB_BAD_INPUT : MTB_OK;
}
