#include "query/notation/comments.h"

#include "base/error.h"
#include "query/notation/lexer.h"
#include "query/notation/numbering.h"
#include "query/notation/parse.h"

/* Whether a spreadsheet's next cell would start with a move here. */
static bool starts_cell_of_move(const char *at, const char *end)
{
    const char *quote = skip_all(at, end, " ");
    at = quote < end && is_one_of(*quote, "\"'") ? quote + 1 : at;
    if (take_move_number(&at, end).value != NO_NUMBER)
        at = skip_all(at, end, " ");
    return starts_move(at, end);
}

static bool ends_item(const char *at, const char *end)
{
    const char *next = skip_all(at + 1, end, " ");
    return *at == '"' && next < end && is_one_of(*next, ",]");
}

static mtb_status skip_comment(const char **at, const char *end, bool in_list, mtb_error *error)
{
    for (; *at < end && !is_one_of(**at, "\r\n") && !(in_list && ends_item(*at, end)); ++*at)
        if (is_one_of(**at, BETWEEN_CELLS) && starts_cell_of_move(*at + 1, end))
            return FAIL(error, MTB_BAD_INPUT,
                        "a comment runs to the end of its line, and this one may hide moves");
    return MTB_OK;
}

mtb_status copy_plain(const char *at, const char *end, char plain[MAX_RECORD + 1], mtb_error *error)
{
    int length = 0, depth = 0;
    while (at < end) {
        if (*at == '#' && starts_comment(at, end)) {
            TRY(skip_comment(&at, end, depth > 0, error));
            continue;
        }
        if (length == MAX_RECORD)
            return FAIL(error, MTB_BAD_INPUT, "the game is too long: the limit is %d characters",
                        MAX_RECORD);
        size_t blank = *at & 0x80 ? decoration_length(at, end) : *at == '"' || *at == '\'';
        depth += (*at == '[') - (*at == ']');
        plain[length++] = (char)(blank ? ' ' : *at);
        at += blank ? blank : 1;
    }
    plain[length] = '\0';
    return MTB_OK;
}
