#ifndef FORMAT_BASE_CLOCK_H
#define FORMAT_BASE_CLOCK_H

/* Seconds since some fixed moment. Each system has its own. */
double clock_seconds(void);

#endif
