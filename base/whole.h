/* Whole numbers, as people and data frames write them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The length of a number without its ".0", ".00" or ".", which data frames put after whole ones. */
static inline size_t without_zero_fraction(const char *text, size_t length)
{
    size_t end = length;
    while (end > 0 && text[end - 1] == '0')
        end--;
    return end > 1 && text[end - 1] == '.' && is_digit(text[end - 2]) ? end - 1 : length;
}

/* Reads all of the text as a number from `least` to `most`. Returns NULL, or what is wrong with the
 * text, such as "is too large". Much of Europe writes three thousand as 3.000, so that is refused
 * wherever a number may reach a thousand. */
static inline const char *read_whole(const char *text, size_t length, int64_t least, int64_t most,
                                     int64_t *value)
{
    size_t end = without_zero_fraction(text, length);
    bool has_sign = end > 1 && (*text == '-' || *text == '+'), overflows = false;
    int64_t sign = has_sign && *text == '-' ? -1 : 1;
    size_t at = has_sign;
    for (*value = 0; at < end && is_digit(text[at]); at++)
        overflows |= __builtin_mul_overflow(*value, 10, value) ||
                     __builtin_add_overflow(*value, sign * (text[at] - '0'), value);
    if (end == 0 || at < end)
        return "is not a whole number";
    if (overflows ? sign < 0 : *value < least)
        return least == 0 ? "is negative" : "is too small";
    if (overflows || *value > most)
        return most == INT64_MAX ? "is too large: the limit is 9223372036854775807"
                                 : "is too large";
    if (length - end == sizeof ".000" - 1 && *value != 0 && most >= 1000)
        return "may mean thousands: write it with no dot";
    return NULL;
}
