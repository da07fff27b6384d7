#include "query/cli/tables/manifest.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cli/options.h"
#include "base/error.h"
#include "base/text.h"

enum {
    HASH_DIGITS = 16,
    SHORTEST_OBJECT = sizeof "{\"content_hash\":0123456789abcdef}" - 1,
};

/* The objects are flat, so a value is a string or a bare word. Longer ones are cut: none is
 * needed. */
struct word {
    char text[HASH_DIGITS + 2];
};

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

/* NULL if there is no word. */
static const char *take_word(const char *at, struct word *word)
{
    bool quoted = *at == '"';
    const char *start = at + quoted, *end = start;
    while (quoted ? *end && *end != '"' : isalnum((unsigned char)*end) || *end == '-')
        end += *end == '\\' && end[1] ? 2 : 1;
    (void)snprintf(word->text, sizeof word->text, "%.*s", (int)(end - start), start);
    return (quoted ? *end == '"' : end > start) ? skip_space(end + quoted) : NULL;
}

/* Takes a flat object, from just after its brace. NULL if it is not one of a sound table. */
static const char *take_object(const char *at, struct expected *table)
{
    struct word key, value, board = {""}, ply = {""}, hash = {""};
    do {
        at = take_word(skip_space(at), &key);
        at = at && *at == ':' ? take_word(skip_space(at + 1), &value) : NULL;
        if (!at)
            return NULL;
        board = strcmp(key.text, "board") == 0 ? value : board;
        ply = strcmp(key.text, "ply") == 0 ? value : ply;
        hash = strcmp(key.text, "content_hash") == 0 ? value : hash;
    } while (*at++ == ',');
    int64_t number = 0;
    *table = (struct expected){.content_hash = strtoull(hash.text, NULL, 16)};
    bool named =
        strcmp(board.text, "null") == 0 ||
        (mtb_parse_board(board.text, &table->board, NULL) == MTB_OK &&
         !integer_fault(ply.text, 0, (int64_t)table->board.rows * table->board.cols, &number));
    table->ply = (int)number;
    bool hashed = strlen(hash.text) == HASH_DIGITS &&
                  strspn(hash.text, "0123456789abcdefABCDEF") == HASH_DIGITS;
    return at[-1] == '}' && named && hashed ? at : NULL;
}

static mtb_status parse(struct manifest *manifest, const char *path, const char *text,
                        size_t length, mtb_error *error)
{
    if (length > MAX_MANIFEST_BYTES)
        return FAIL(error, MTB_BAD_INPUT, "%s: too long: the limit is %d bytes", path,
                    MAX_MANIFEST_BYTES);
    if (is_binary(text, length))
        return FAIL(error, MTB_BAD_INPUT, "%s: " NOT_UTF8, path);
    manifest->tables = calloc(length / SHORTEST_OBJECT + 1, sizeof *manifest->tables);
    if (!manifest->tables)
        return FAIL_MEMORY(error);
    for (const char *at = text + mark_length(text, length); *(at += strspn(at, " \t\r\n[],"));
         manifest->count++) {
        at = *at == '{' ? take_object(at + 1, &manifest->tables[manifest->count]) : NULL;
        if (!at)
            return FAIL(error, MTB_BAD_INPUT,
                        "%s: entry %zu is not what `mtb info --json` prints for a sound table",
                        path, manifest->count + 1);
    }
    return manifest->count
               ? MTB_OK
               : FAIL(error, MTB_BAD_INPUT,
                      "%s: it lists no tables; `mtb info --json` writes such a list", path);
}

mtb_status manifest_read(struct manifest *manifest, const char *path, mtb_error *error)
{
    *manifest = (struct manifest){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return FAIL_IO(error, path, "open");
    char *text = calloc(MAX_MANIFEST_BYTES + 2, 1);
    size_t length = text ? fread(text, 1, MAX_MANIFEST_BYTES + 1, file) : 0;
    mtb_status status = !text          ? FAIL_MEMORY(error)
                        : ferror(file) ? FAIL_IO(error, path, "read")
                                       : parse(manifest, path, text, length, error);
    free(text);
    return fclose(file) != 0 && status == MTB_OK ? FAIL_IO(error, path, "close") : status;
}
