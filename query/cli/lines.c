#include "query/cli/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void lines_init(struct lines *lines)
{
    lines->number = lines->start = lines->end = lines->whole = 0;
    lines->at_end = lines->after_cr = lines->skips_rest = false;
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
    return !lines->skips_rest && lines->start + skips < lines->whole;
}

/* Moves past `at`, which is a line's end, or else the end of what has been read of a long line. */
static void pass_line(struct lines *lines, size_t at)
{
    bool has_ending = at < lines->end;
    lines->after_cr = has_ending && lines->buffer[at] == '\r';
    lines->start = at + has_ending;
    lines->skips_rest = !has_ending && !lines->at_end;
}

mtb_status lines_next(struct lines *lines, struct line *line, mtb_error *error)
{
    size_t at;
    for (;;) {
        if (lines->after_cr && lines->start < lines->end) {
            lines->start += lines->buffer[lines->start] == '\n';
            lines->after_cr = false;
        }
        at = end_of_line(lines, lines->start);
        bool is_whole = at < lines->end || lines->at_end;
        if (lines->skips_rest)
            pass_line(lines, at);
        else if (is_whole || at - lines->start > MAX_LINE_BYTES)
            break;
        if (!is_whole && refill(lines, error) != MTB_OK)
            return MTB_IO_ERROR;
    }
    bool exists = at < lines->end || at > lines->start;
    *line = (struct line){exists ? lines->buffer + lines->start : NULL, at - lines->start};
    pass_line(lines, at);
    lines->number += exists;
    return line->length > MAX_LINE_BYTES
               ? FAIL(error, MTB_BAD_INPUT, "the line is too long: the limit is %d bytes",
                      MAX_LINE_BYTES)
               : MTB_OK;
}
