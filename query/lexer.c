#include "query/lexer.h"

#include <string.h>

#include "format/error.h"

enum class {
    STRAY,
    CELL,
    IGNORED,
    CLOSER,
    COMMA, /* a blank next to one is a blank cell */
    FENCE, /* the same, but it may also indent or frame a row */
    SLASH,
    NEWLINE,
    COMMENT
};

static const uint8_t CLASSES[256] = {
    ['0'] = CELL,    ['1'] = CELL,     ['2'] = CELL,     ['3'] = CELL,    ['4'] = CELL,
    ['5'] = CELL,    ['6'] = CELL,     ['7'] = CELL,     ['8'] = CELL,    ['9'] = CELL,
    ['.'] = CELL,    ['_'] = CELL,     [' '] = IGNORED,  ['"'] = IGNORED, ['\''] = IGNORED,
    ['['] = IGNORED, ['('] = IGNORED,  ['{'] = IGNORED,  [']'] = CLOSER,  [')'] = CLOSER,
    ['}'] = CLOSER,  [','] = COMMA,    [';'] = COMMA,    ['\t'] = FENCE,  ['|'] = FENCE,
    ['/'] = SLASH,   ['\n'] = NEWLINE, ['\r'] = NEWLINE, ['#'] = COMMENT,
};

static enum class class_of(char c) {
    return (enum class)CLASSES[(unsigned char)c];
}

/* The length of a byte-order mark, no-break space or curly quote, which editors add unasked. */
static size_t decoration_length(const char *text, const char *end)
{
    static const char *const DECORATIONS[] = {"\xEF\xBB\xBF", "\xC2\xA0",     "\xE2\x80\x98",
                                              "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D"};
    for (size_t i = 0; (*text & 0x80) && i < sizeof DECORATIONS / sizeof *DECORATIONS; i++) {
        size_t length = strlen(DECORATIONS[i]);
        if ((size_t)(end - text) >= length && memcmp(text, DECORATIONS[i], length) == 0)
            return length;
    }
    return 0;
}

static const char *end_of_line(const char *text, const char *end)
{
    while (text < end && class_of(*text) != NEWLINE)
        text++;
    return text;
}

static bool is_padding(char c)
{
    return c == ' ' || c == '"' || c == '\'' || class_of(c) == NEWLINE;
}

void trim_position(const char **text, const char **end)
{
    while (*text < *end && class_of(**text) != CELL) {
        size_t skip = is_padding(**text) ? 1 : decoration_length(*text, *end);
        if (**text == '#')
            skip = (size_t)(end_of_line(*text, *end) - *text);
        if (skip == 0)
            break;
        *text += skip;
    }
    while (*text < *end && is_padding((*end)[-1]))
        --*end;
}

static mtb_status refuse_stray(const char *start, const char *at, const char *end, mtb_error *error)
{
    unsigned char c = (unsigned char)*at;
    size_t place = (size_t)(at - start) + 1;
    if (c >= 0xFE || memchr(at, 0, (size_t)(end - at)))
        return FAIL(error, MTB_BAD_INPUT, "the input must be UTF-8 text, not UTF-16 or binary");
    if (c == '-' && at + 1 < end && at[1] >= '0' && at[1] <= '9')
        return FAIL(error, MTB_BAD_INPUT,
                    "a negative number at character %zu: cells hold numbers from 1 up", place);
    if (c > ' ' && c < 0x7F)
        return FAIL(error, MTB_BAD_INPUT, "stray character '%c' at character %zu", c, place);
    return FAIL(error, MTB_BAD_INPUT, "stray character (byte 0x%02X) at character %zu", c, place);
}

/* What has come since the row's last word, or its start. */
struct gap {
    int commas, fences;
    bool after_closer;
};

struct lexer {
    struct words *words;
    struct gap gap;
    int in_row;        /* words */
    int dangling_cell; /* the first cell, counted from 1, that is blank at the end of a row */
    mtb_error *error;
};

static mtb_status refuse_blank(int cell, mtb_error *error)
{
    return FAIL(error, MTB_BAD_INPUT, "cell %d is blank: write 0 for an empty cell", cell);
}

static mtb_status add_word(struct lexer *lexer, const char *text, size_t length)
{
    struct words *words = lexer->words;
    int allowed = lexer->in_row > 0;
    /* A comma and a tab together are one separator, laid out. */
    if (lexer->gap.commas > allowed || (allowed && !lexer->gap.commas && lexer->gap.fences > 1))
        return refuse_blank(words->count + 1, lexer->error);
    if (words->count == MTB_MAX_CELLS)
        return FAIL(lexer->error, MTB_BAD_INPUT, "too many cells: a board has at most %d",
                    MTB_MAX_CELLS);
    words->list[words->count++] = (struct word){text, length, words->rows};
    lexer->in_row++;
    lexer->gap = (struct gap){0};
    return MTB_OK;
}

static mtb_status end_row(struct lexer *lexer)
{
    struct gap gap = lexer->gap;
    if (gap.commas > 1 || (gap.fences > 1 && lexer->in_row == 0))
        return refuse_blank(lexer->words->count + 1, lexer->error);
    if (gap.commas == 1 && !gap.after_closer && !lexer->dangling_cell)
        lexer->dangling_cell = lexer->words->count + 1;
    lexer->words->rows += lexer->in_row > 0;
    lexer->in_row = 0;
    lexer->gap = (struct gap){0};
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
    case CLOSER:
        lexer->words->groups += !lexer->gap.after_closer && lexer->in_row > 0;
        lexer->gap.after_closer = true;
        break;
    case COMMA:
        lexer->gap.commas++;
        break;
    case FENCE:
        lexer->gap.fences++;
        break;
    case SLASH:
        if (lexer->in_row == 0)
            return FAIL(lexer->error, MTB_BAD_INPUT, "row %d is empty", lexer->words->rows + 1);
        lexer->words->has_row_break = true;
        return end_row(lexer);
    case NEWLINE:
        return end_row(lexer);
    case COMMENT:
        *at = end_of_line(from, end);
        break;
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
    words->count = words->rows = words->groups = 0;
    words->has_row_break = false;
    while (text < end)
        TRY(step(&lexer, start, &text, end));
    TRY(end_row(&lexer));
    words->has_row_break |= words->rows > 1;
    /* After a plain list the count of cells settles it, but "1,2,/3,4," could be 2x2 or 2x3. */
    if (lexer.dangling_cell && words->has_row_break)
        return refuse_blank(lexer.dangling_cell, error);
    return MTB_OK;
}
