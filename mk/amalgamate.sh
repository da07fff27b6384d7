#!/bin/sh
# Writes the library as mtb.c and mtb.h, into the folder given. Run it from the top of the source.
set -eu
export LC_ALL=C

mkdir -p "$1"
awk -f mk/amalgamate.awk query/mtb.h >"$1/mtb.h"
{
    cat <<'END'
/* The whole of mtb's library, joined from its source files by `make amalgamation`. mtb.h is the
 * manual. It needs zstd, and xxHash's header:
 *
 *     cc -O2 app.c mtb.c -lzstd -pthread
 */

#if defined __cplusplus
#error "mtb.c is C: compile it with cc, not c++, and link it into your C++ program"
#elif !defined __STDC_VERSION__ || __STDC_VERSION__ < 201112L
#error "mtb.c needs C11: compile this one file with -std=c11 or later. mtb.h works from C99"
#elif !defined __GNUC__
#error "mtb.c needs GCC or Clang: on Windows, use MinGW"
#else

/* POSIX and madvise, even under -std=c11, and not GNU's strerror_r. */
#undef _GNU_SOURCE
#define _DEFAULT_SOURCE 1

#include "mtb.h"

/* Some private functions serve only the generator. The tests define this, to reach them all. */
#ifndef MTB_PRIVATE
#define MTB_PRIVATE static __attribute__((unused))
#endif

END
    awk -f mk/amalgamate.awk -v known='query/mtb.h base/types.h format/types.h' \
        base/*.c base/os/*.c format/*.c query/rules/*.c query/notation/*.c query/store/*.c \
        query/search/*.c query/probe/*.c query/verify/*.c
    echo '#endif'
} >"$1/mtb.c"
