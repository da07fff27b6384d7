#ifndef FORMAT_BASE_CLOCK_H
#define FORMAT_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. */
static inline double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now); /* POSIX requires this clock */
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
