#include "query/notation/comments.h"

#include <string.h>

#include "base/error.h"
#include "query/notation/lexer.h"
#include "query/notation/numbering.h"
#include "query/notation/parse.h"

/* The length of a quote, or of what an editor adds unasked; or 0. */
static size_t ornament_length(const char *at, const char *end)
{
    return *at & 0x80 ? decoration_length(at, end) : *at == '"' || *at == '\'';
}

/* Whether a spreadsheet's next cell would start with a move or a handicap here. */
static bool starts_cell_of_piece(const char *at, const char *end)
{
    int row, col, number;
    while ((at = skip_all(at, end, " [")) < end && ornament_length(at, end))
        at += ornament_length(at, end);
    (void)take_move_number(&at, end);
    at = skip_all(at, end, " ");
    if (!starts_handicap(at, end))
        return take_move_numbers(&at, end, &row, &col, &number);
    at = skip_all(at + strlen("handicap"), end, " ");
    return at < end && *at == '=';
}

static bool ends_item(const char *at, const char *end)
{
    const char *next = skip_all(at + 1, end, " ");
    return *at == '"' && next < end && is_one_of(*next, ",]");
}

static mtb_status skip_comment(const char **at, const char *end, bool in_list, mtb_error *error)
{
    for (; *at < end && !is_one_of(**at, "\r\n") && !(in_list && ends_item(*at, end)); ++*at)
        if (is_one_of(**at, BETWEEN_CELLS) && starts_cell_of_piece(*at + 1, end))
            return FAIL(
                error, MTB_BAD_INPUT,
                "a comment runs to the end of its line, and this one may hide moves or a handicap");
    return MTB_OK;
}

/* As a CSV file of one column has it. With any separator beside it, it shows as empty anyway. */
static bool is_empty_cell(const char *text, const char *at, const char *end)
{
    return at > text && is_one_of(at[-1], " \r\n") && end - at > 2 && is_one_of(*at, "\"'") &&
           at[1] == *at && is_one_of(at[2], " \r\n");
}

mtb_status copy_plain(const char *at, const char *end, char plain[MAX_RECORD + 1], mtb_error *error)
{
    const char *text = at;
    int length = 0, depth = 0;
    while (at < end) {
        if (*at == '#' && starts_comment(at, end)) {
            TRY(skip_comment(&at, end, depth > 0, error));
            continue;
        }
        if (length == MAX_RECORD)
            return FAIL(error, MTB_BAD_INPUT, "the text is too long: the limit is %d characters",
                        MAX_RECORD);
        size_t blank = ornament_length(at, end);
        depth += (*at == '[') - (*at == ']');
        bool is_empty = blank && (is_empty_cell(text, at, end) ||
                                  (at > text && is_empty_cell(text, at - 1, end)));
        plain[length++] = (char)(is_empty ? ',' : blank ? ' ' : *at);
        at += blank ? blank : 1;
    }
    plain[length] = '\0';
    return MTB_OK;
}
