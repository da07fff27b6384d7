/* Numbers for people to read. */
#pragma once

#include <stdint.h>

struct number_text {
    char text[32];
};
struct number_text with_commas(uint64_t number); /* "488,242" */
struct number_text as_size(double bytes);        /* "1.5 GB": powers of 1,000 */
