#include "base/cli/escape.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "base/os/program/program.h"

/* The length of the character at `at`, if it is valid UTF-8 and no control character; else 0. */
static size_t printable_length(const unsigned char *at)
{
    static const uint32_t LEAST[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (*at < 0x80)
        return *at >= ' ' && *at != 0x7F;
    size_t length = *at >= 0xF8 ? 0 : *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : *at >= 0xC0 ? 2 : 0;
    uint32_t code = *at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    return code < LEAST[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0
                                                                                        : length;
}

/* The quotation mark around the text, if any. */
enum quoting {
    BARE,
    JSON = '"',
    SHELL = '\''
};

static void put_escaped(FILE *stream, const char *text, enum quoting quoting)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = printable_length(at);
        if (quoting != BARE && (*at == quoting || *at == '\\'))
            fputc('\\', stream);
        if (length > 0)
            put_character(stream, at, length);
        else if (quoting == JSON)
            fprintf(stream, "\\u%04x", *at < 0x80 ? *at : 0xFFFDU);
        else
            fprintf(stream, "\\x%02X", *at);
        at += length > 0 ? length : 1;
    }
}

void put_text(FILE *stream, const char *text)
{
    put_escaped(stream, text, BARE);
}

void put_json_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    put_escaped(stream, text, JSON);
    fputc('"', stream);
}

void put_shell_word(FILE *stream, const char *text)
{
    const char *at = text;
    while (isalnum((unsigned char)*at) || (*at && strchr("/._-:", *at)))
        at++;
    if (at > text && !*at) {
        fputs(text, stream);
        return;
    }
    fputs("$'", stream);
    put_escaped(stream, text, SHELL);
    fputc('\'', stream);
}
