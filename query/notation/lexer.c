#include "query/notation/lexer.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "base/whole.h"
#include "query/mtb.h"

enum class {
    STRAY,
    CELL,
    IGNORED,
    OPENER,
    CLOSER,
    COMMA, /* a blank next to one is a blank cell */
    TAB,   /* the same, unless it only indents or pads a row */
    BAR,   /* the same, but one may frame each end of a row */
    SLASH,
    NEWLINE,
    COMMENT
};

static const uint8_t CLASSES[256] = {
    ['0'] = CELL,   ['1'] = CELL,     ['2'] = CELL,     ['3'] = CELL,    ['4'] = CELL,
    ['5'] = CELL,   ['6'] = CELL,     ['7'] = CELL,     ['8'] = CELL,    ['9'] = CELL,
    ['.'] = CELL,   ['_'] = CELL,     [' '] = IGNORED,  ['"'] = IGNORED, ['\''] = IGNORED,
    ['['] = OPENER, ['('] = OPENER,   ['{'] = OPENER,   [']'] = CLOSER,  [')'] = CLOSER,
    ['}'] = CLOSER, [','] = COMMA,    [';'] = COMMA,    ['\t'] = TAB,    ['|'] = BAR,
    ['/'] = SLASH,  ['\n'] = NEWLINE, ['\r'] = NEWLINE, ['#'] = COMMENT,
};

static enum class class_of(char c) {
    return (enum class)CLASSES[(unsigned char)c];
}

size_t decoration_length(const char *text, const char *end)
{
    static const char *const DECORATIONS[] = {"\xC2\xA0", "\xE2\x80\x98", "\xE2\x80\x99",
                                              "\xE2\x80\x9C", "\xE2\x80\x9D"};
    for (size_t i = 0; (*text & 0x80) && i < sizeof DECORATIONS / sizeof *DECORATIONS; i++) {
        size_t length = strlen(DECORATIONS[i]);
        if ((size_t)(end - text) >= length && memcmp(text, DECORATIONS[i], length) == 0)
            return length;
    }
    return mark_length(text, (size_t)(end - text));
}

static const char *end_of_line(const char *text, const char *end)
{
    while (text < end && class_of(*text) != NEWLINE)
        text++;
    return text;
}

/* The error values that have no mark, by their ASCII characters: #N/A in German, Turkish,
 * Hungarian, Czech and Slovak. */
static const char UNMARKED_ERRORS[] = "#NV#YOK#HINYZIK#NEN_K_DISPOZICI#NEDOSTUPN#";

bool starts_comment(const char *text, const char *end)
{
    if (*text != '#')
        return false;
    char ascii[24] = "#";
    size_t length = 1;
    const char *at = text + 1;
    for (; at < end; at++) {
        unsigned char c = (unsigned char)*at;
        bool is_capital = (c >= 'A' && c <= 'Z') || c == '_';
        if (is_capital && length < sizeof ascii - 2)
            ascii[length++] = *at;
        /* The letters of Europe's alphabets in UTF-8, and their capitals in a code page. */
        if (!is_capital && (c < 0x80 || c >= 0xE0))
            break;
    }
    ascii[length] = '#';
    bool has_mark = at > text + 1 && at < end && (*at == '/' || *at == '!' || *at == '?');
    return !has_mark && !strstr(UNMARKED_ERRORS, ascii);
}

bool mtb_is_blank(const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        enum class class = class_of(*text);
        if (class == COMMA || class == TAB || class == BAR || class == NEWLINE || *text == ' ' ||
            *text == '"')
            text++;
        else if (class == COMMENT && starts_comment(text, end))
            text = end_of_line(text, end);
        else if (class == STRAY && decoration_length(text, end))
            text += decoration_length(text, end);
        else
            return false;
    }
    return true;
}

static bool is_padding(char c)
{
    return c == ' ' || c == '"' || c == '\'' || class_of(c) == NEWLINE;
}

void trim_position(const char **text, const char **end)
{
    while (*text < *end && class_of(**text) != CELL) {
        size_t skip = is_padding(**text) ? 1 : decoration_length(*text, *end);
        if (starts_comment(*text, *end))
            skip = (size_t)(end_of_line(*text, *end) - *text);
        if (skip == 0)
            break;
        *text += skip;
    }
    while (*text < *end && is_padding((*end)[-1]))
        --*end;
}

/* Counts characters of UTF-8, from 1. */
static size_t place_of_character(const char *start, const char *at)
{
    size_t place = 1;
    for (start += mark_length(start, (size_t)(at - start)); start < at; start++)
        place += (*start & 0xC0) != 0x80;
    return place;
}

/* Chinese and Japanese keyboards type wide forms of ASCII: U+FF01 to U+FF5E, and U+3000 for a
 * space. Returns the character that the one at `at` is the wide form of, or 0. */
static int narrow_form(const char *at, const char *end)
{
    if (end - at < 3 || (at[0] & 0xF0) != 0xE0 || (at[1] & 0xC0) != 0x80 || (at[2] & 0xC0) != 0x80)
        return 0;
    int code = (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
    return code == 0x3000 ? ' ' : code >= 0xFF01 && code <= 0xFF5E ? code - 0xFF01 + '!' : 0;
}

static mtb_status refuse_stray(const char *start, const char *at, const char *end, mtb_error *error)
{
    unsigned char c = (unsigned char)*at;
    size_t place = place_of_character(start, at);
    if (is_binary(at, (size_t)(end - at)))
        return FAIL(error, MTB_BAD_INPUT, NOT_UTF8);
    if (c == '-' && at + 1 < end && at[1] >= '0' && at[1] <= '9')
        return FAIL(error, MTB_BAD_INPUT,
                    "a negative number at character %zu: cells hold numbers from 1 up", place);
    if (c > ' ' && c < 0x7F)
        return FAIL(error, MTB_BAD_INPUT, "stray character '%c' at character %zu", c, place);
    if (narrow_form(at, end))
        return FAIL(error, MTB_BAD_INPUT,
                    "a full-width '%.3s' at character %zu: switch the keyboard to half-width or "
                    "English input, and type '%c'",
                    at, place, narrow_form(at, end));
    if (c >= 0x80)
        return FAIL(
            error, MTB_BAD_INPUT,
            "character %zu is not ASCII: a position is written with plain digits and separators",
            place);
    return FAIL(error, MTB_BAD_INPUT, "stray character (byte 0x%02X) at character %zu", c, place);
}

/* What has come since the row's last word, or its start. */
struct gap {
    int commas, tabs, bars;
    bool after_closer; /* then a separator or a slash is between rows, and no sign of a blank */
};

struct row {
    int words, leading_tabs;
    bool tabbed; /* tabs alone separate some of its cells */
};

struct lexer {
    struct words *words;
    struct gap gap;
    struct row row;
    int depth; /* of the brackets that are open */
    mtb_error *error;
};

static mtb_status refuse_blank(int cell, mtb_error *error)
{
    return FAIL(error, MTB_BAD_INPUT, "cell %d is blank: write 0 for an empty cell", cell);
}

static mtb_status add_word(struct lexer *lexer, const char *text, size_t length)
{
    struct words *words = lexer->words;
    struct gap gap = lexer->gap;
    bool is_first = lexer->row.words == 0;
    /* Tabs beside a comma or a bar only lay it out. */
    bool by_tabs = !is_first && gap.tabs > 0 && gap.commas + gap.bars == 0;
    if (gap.commas > (!is_first || gap.after_closer) || gap.bars > 1 || (by_tabs && gap.tabs > 1))
        return refuse_blank(words->count + 1, lexer->error);
    if (words->count == MTB_MAX_CELLS)
        return FAIL(lexer->error, MTB_BAD_INPUT, "too many cells: a board has at most %d",
                    MTB_MAX_CELLS);
    words->list[words->count++] = (struct word){text, length, words->rows};
    lexer->row.words++;
    lexer->row.tabbed |= by_tabs;
    lexer->row.leading_tabs += is_first ? gap.tabs : 0;
    lexer->gap = (struct gap){0};
    return MTB_OK;
}

static void note_doubt(struct words *words, bool doubtful, int cell)
{
    if (doubtful && !words->doubtful_cell)
        words->doubtful_cell = cell;
}

/* Whether the row that has just ended looks copied from a spreadsheet: it has tabs between its
 * cells, or it is a single cell. In such a row a tab at either edge may be a blank cell, where in a
 * typed row it only indents or pads. */
static bool looks_pasted(const struct lexer *lexer)
{
    const struct words *words = lexer->words;
    return lexer->row.tabbed ||
           (lexer->row.words == 1 && words->list[words->count - 1].length <= 2);
}

/* Two separators at a row's edge are surely a blank cell, and are refused. One may be a blank cell
 * or a harmless habit, as in "1,2,/3,4,". That is only noted as a doubt, since the caller may know
 * the board and so can settle it. */
static mtb_status end_row(struct lexer *lexer)
{
    struct words *words = lexer->words;
    struct gap gap = lexer->gap;
    struct row row = lexer->row;
    bool pasted = looks_pasted(lexer);
    int first_cell = words->count - row.words + 1, next_cell = words->count + 1;
    if (pasted && row.leading_tabs > 1)
        return refuse_blank(first_cell, lexer->error);
    if (row.words > 0 && (gap.commas > 1 || gap.bars > 1 || (pasted && gap.tabs > 1)))
        return refuse_blank(next_cell, lexer->error);
    note_doubt(words, pasted && row.leading_tabs > 0, first_cell);
    note_doubt(words, (gap.commas > 0 && !gap.after_closer) || (pasted && gap.tabs > 0), next_cell);
    note_doubt(words, row.words == 0 && (gap.bars > 1 || (gap.tabs > 0 && !gap.after_closer)),
               next_cell);
    words->rows += row.words > 0;
    lexer->row = (struct row){0};
    lexer->gap = (struct gap){0};
    return MTB_OK;
}

/* A closing bracket ends a row. An inner one shows that it is a row, even if it is the only one. */
static mtb_status close_bracket(struct lexer *lexer)
{
    struct words *words = lexer->words;
    if (lexer->depth > 1 && lexer->row.words == 1) { /* [1.0] is one cell, and not three */
        struct word *word = &words->list[words->count - 1];
        word->length = without_zero_fraction(word->text, word->length);
    }
    words->has_row_break |= lexer->depth-- > 1 && lexer->row.words > 0;
    lexer->gap.after_closer = true;
    TRY(end_row(lexer));
    lexer->gap.after_closer = true;
    return MTB_OK;
}

/* Takes what is at `*at`, and moves past it. */
static mtb_status step(struct lexer *lexer, const char *start, const char **at, const char *end)
{
    const char *from = (*at)++;
    switch (class_of(*from)) {
    case CELL:
        while (*at < end && class_of(**at) == CELL)
            ++*at;
        return add_word(lexer, from, (size_t)(*at - from));
    case OPENER:
        lexer->depth++;
        break;
    case CLOSER:
        return close_bracket(lexer);
    case COMMA:
        lexer->gap.commas++;
        break;
    case TAB:
        lexer->gap.tabs++;
        break;
    case BAR:
        lexer->gap.bars++;
        break;
    case SLASH:
        if (lexer->row.words == 0 && !lexer->gap.after_closer)
            return FAIL(lexer->error, MTB_BAD_INPUT, "row %d is empty", lexer->words->rows + 1);
        lexer->words->has_row_break = true;
        return end_row(lexer);
    case NEWLINE: /* JSON may be laid out with each cell of a row on a line of its own */
        return lexer->depth > 1 && lexer->gap.commas > 0 ? MTB_OK : end_row(lexer);
    case COMMENT:
        *at = end_of_line(from, end);
        return starts_comment(from, end) ? MTB_OK
                                         : FAIL(lexer->error, MTB_BAD_INPUT,
                                                "a spreadsheet's error value at character %zu",
                                                place_of_character(start, from));
    case STRAY:
        *at = from + decoration_length(from, end);
        return *at > from ? MTB_OK : refuse_stray(start, from, end, lexer->error);
    case IGNORED:
        break;
    }
    return MTB_OK;
}

mtb_status split_words(const char *start, const char *text, const char *end, struct words *words,
                       mtb_error *error)
{
    struct lexer lexer = {.words = words, .error = error};
    words->count = words->rows = words->doubtful_cell = 0;
    words->has_row_break = false;
    while (text < end)
        TRY(step(&lexer, start, &text, end));
    TRY(end_row(&lexer));
    words->has_row_break |= words->rows > 1;
    return MTB_OK;
}
