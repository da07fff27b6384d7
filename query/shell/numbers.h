/* Numbers for people to read. */
#ifndef QUERY_SHELL_NUMBERS_H
#define QUERY_SHELL_NUMBERS_H

#include <stdint.h>

struct number_text {
    char text[32];
};
struct number_text with_commas(uint64_t number); /* "488,242" */
struct number_text as_size(double bytes);        /* "1.5 GB": powers of 1,000 */

#endif
