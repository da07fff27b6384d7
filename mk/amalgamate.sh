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
 *     cc -O2 app.c mtb.c -lzstd
 */

/* POSIX and madvise, even under -std=c11, and not GNU's strerror_r. */
#undef _GNU_SOURCE
#define _DEFAULT_SOURCE 1

#include "mtb.h"

/* Some private functions serve only the generator. The tests define this, to reach them all. */
#ifndef MTB_PRIVATE
#define MTB_PRIVATE static __attribute__((unused))
#endif

END
    awk -f mk/amalgamate.awk -v known='query/mtb.h format/mtb_types.h' \
        format/base/*.c format/system/*.c format/*.c query/notation/*.c query/store/*.c \
        query/search/*.c query/*.c query/verify/*.c
} >"$1/mtb.c"
