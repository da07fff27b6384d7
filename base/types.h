/* The public names that know nothing of the games. The installed mtb.h has them inside it. */
#ifndef MTB_BASE_TYPES_H
#define MTB_BASE_TYPES_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MTB_MAX_THREADS 1024

/* The numbers are fixed. Later releases may add more: treat an unknown one as a failure. */
typedef enum mtb_status {
    MTB_OK = 0,
    MTB_BAD_INPUT = 1,   /* an illegal position, move, board or argument */
    MTB_MISSING = 2,     /* a table or folder that is needed does not exist */
    MTB_NOT_A_TABLE = 3, /* the file is empty, or of some other format */
    MTB_UNSUPPORTED = 4, /* the file has a newer version, kind or encoding */
    MTB_CORRUPT = 5,     /* the file is truncated or damaged, or holds a wrong value */
    MTB_WRONG_TABLE = 6, /* a sound table, but not the one that its name promises */
    MTB_NO_MEMORY = 7,
    MTB_NO_SPACE = 8,   /* the generator's tables would not fit on the disk */
    MTB_TIME_LIMIT = 9, /* a search ran out of time */
    MTB_CANCELLED = 10, /* by a callback, or by mtb_prober_cancel */
    MTB_IO_ERROR = 11   /* a read or write failed */
} mtb_status;

/* What went wrong, for people: one line that names the file or the place in the input. It may
 * quote file names, so escape it as you would any outside text. */
typedef struct mtb_error {
    char message[1024];
} mtb_error;

/* A few words for people, such as "a table is damaged". */
const char *mtb_strerror(mtb_status status);

/* A name for programs that never changes, such as "corrupt_table". */
const char *mtb_status_name(mtb_status status);

#ifdef __cplusplus
}
#endif

#endif
