/* What every reader of text makes of the ways that files are saved. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define NOT_UTF8 "the input must be UTF-8 text, not UTF-16 or binary"

/* The length of the byte-order mark that the text starts with, or 0. */
static inline size_t mark_length(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* Whether it holds what no UTF-8 text does: a zero, or a byte of UTF-16's mark. */
static inline bool is_binary(const char *text, size_t length)
{
    return memchr(text, 0, length) || memchr(text, 0xFE, length) || memchr(text, 0xFF, length);
}
