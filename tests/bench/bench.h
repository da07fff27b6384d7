/* The measurements behind `make bench`. Each prints one JSON object, and run.sh compares them. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "query/mtb.h"
#include "tests/support/sample.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

/* Noise only ever adds time, so each figure is the least of a few runs. */
static inline void keep_least(double *least, double started)
{
    double seconds = clock_seconds() - started;
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

static inline int number_in(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

void measure_baseline(char **arguments);
void measure_choices(char **arguments);
void measure_zstd(char **arguments);       /* FOLDER THREADS */
void measure_cold_probe(char **arguments); /* FOLDER BOARD PLY */
void print_games(char **arguments);        /* BOARD PLY COUNT; their positions go to descriptor 3 */
void measure_probe(char **arguments);      /* FOLDER */
void measure_search(char **arguments);     /* BOARD PLY COUNT */
void measure_process(char **arguments);    /* RUNS INPUT PROGRAM ARGUMENT... */
void print_positions(char **arguments);    /* COUNT */

/* The margin of a position, with nothing remembered from earlier calls. */
int textbook_margin(const mtb_position *position);
