#include "query/cli/stones/piles.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "base/whole.h"

enum {
    MAX_WORD = 64
};

static int next_byte(struct pile_reader *reader)
{
    return reader->stream  ? getc(reader->stream)
           : *reader->text ? (unsigned char)*reader->text++
                           : EOF;
}

static void put_back(struct pile_reader *reader, int c)
{
    if (reader->stream)
        (void)ungetc(c, reader->stream); /* one character always fits */
    else
        reader->text--;
}

bool has_more(struct pile_reader *reader)
{
    int c;
    while (isspace(c = next_byte(reader)))
        reader->newlines += c == '\n';
    if (c != EOF)
        put_back(reader, c);
    return c != EOF;
}

/* Sets `found` to false at the end of the stream. The message starts with `place`. */
static mtb_status read_number(struct pile_reader *reader, const char *place, bool *found,
                              uint64_t *number, mtb_error *error)
{
    char word[MAX_WORD + 1];
    size_t length = 0;
    while (length == 0 && has_more(reader)) {
        int c = EOF;
        while (length < MAX_WORD && (c = next_byte(reader)) != EOF && !isspace(c)) {
            word[length++] = (char)c;
            length -= mark_length(word, length);
        }
        if (isspace(c))
            put_back(reader, c);
    }
    word[length] = '\0';
    *found = length > 0;
    if (reader->stream && ferror(reader->stream))
        return FAIL(error, MTB_IO_ERROR, "cannot read the input: %s", strerror(errno));
    int64_t value = 0;
    const char *fault = length == MAX_WORD ? "is too long: the limit is 63 characters"
                                           : read_whole(word, length, 0, INT64_MAX, &value);
    *number = (uint64_t)value;
    if (!fault || !*found)
        return MTB_OK;
    if (is_binary(word, length))
        error_set(error, NOT_UTF8);
    else if (reader->cases)
        error_set(error, "line %" PRIu64 ": case %" PRIu64 ", %s: '%s' %s", reader->newlines + 1,
                  reader->cases, place, word, fault);
    else
        error_set(error, "%s: '%s' %s", place, word, fault);
    return MTB_BAD_INPUT;
}

/* Reads until there are `wanted` piles, or the stream ends. */
static mtb_status read_sizes(struct pile_reader *reader, struct piles *piles, size_t wanted,
                             mtb_error *error)
{
    while (piles->count < wanted) {
        char place[32];
        bool found;
        (void)snprintf(place, sizeof place, "pile %zu", piles->count);
        mtb_status status = read_number(reader, place, &found, &piles->sizes[piles->count], error);
        if (status != MTB_OK || !found)
            return status;
        piles->count++;
    }
    return MTB_OK;
}

static mtb_status read_argument(const char *text, struct piles *piles, mtb_error *error)
{
    struct pile_reader reader = {.text = text};
    if (strcmp(text, "-") == 0)
        return FAIL(
            error, MTB_BAD_INPUT,
            "give the sizes as arguments; `mtb stones --uva` or --hnoi reads a judge's input");
    if (!*text)
        return FAIL(error, MTB_BAD_INPUT, "pile %zu: '' is not a whole number", piles->count);
    TRY(read_sizes(&reader, piles, MTB_MAX_PILES, error));
    if (has_more(&reader))
        return FAIL(error, MTB_BAD_INPUT, "too many piles: the limit is %d", MTB_MAX_PILES);
    return MTB_OK;
}

mtb_status read_pile_arguments(char *const *arguments, int count, struct piles *piles,
                               mtb_error *error)
{
    piles->count = 0;
    for (int i = 0; i < count; i++)
        TRY(read_argument(arguments[i], piles, error));
    return piles->count > 0 ? MTB_OK : FAIL(error, MTB_BAD_INPUT, "there are no piles");
}

mtb_status read_case_count(struct pile_reader *reader, uint64_t *count, mtb_error *error)
{
    bool found;
    TRY(read_number(reader, "the count of cases", &found, count, error));
    return found ? MTB_OK
                 : FAIL(error, MTB_BAD_INPUT,
                        "the input is empty: it must start with a count of cases");
}

mtb_status read_case(struct pile_reader *reader, struct piles *piles, bool *found, mtb_error *error)
{
    uint64_t count = 0;
    piles->count = 0;
    reader->cases++;
    mtb_status status = read_number(reader, "the count of piles", found, &count, error);
    if (status == MTB_OK && count > MTB_MAX_PILES)
        return FAIL(error, MTB_BAD_INPUT,
                    "line %" PRIu64 ": case %" PRIu64 " has %" PRIu64 " piles: the limit is %d",
                    reader->newlines + 1, reader->cases, count, MTB_MAX_PILES);
    if (status == MTB_OK)
        status = read_sizes(reader, piles, count, error);
    if (status == MTB_OK && piles->count < count)
        return FAIL(error, MTB_BAD_INPUT,
                    "the input ends early: case %" PRIu64 " has %zu of its %" PRIu64 " piles",
                    reader->cases, piles->count, count);
    return status;
}
