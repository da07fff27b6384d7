/* What `mtb info --json` said of some tables, to hold others to. */
#pragma once

#include "query/mtb.h"

enum {
    MAX_MANIFEST_BYTES = 16 << 20
};

struct manifest {
    struct expected {
        mtb_board board; /* 0x0 for the stone table */
        int ply;
        uint64_t content_hash;
        bool met; /* for the caller to set */
    } * tables;   /* for the caller to free, even after a failure */
    size_t count;
};

/* Reads a file, or standard input for "-". The objects may be laid out in any way, or be in an
 * array. One with no content hash, as a damaged table has, is refused. */
mtb_status manifest_read(struct manifest *manifest, const char *path, mtb_error *error);
