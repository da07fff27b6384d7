/* Work that grows with the memory asks now and then whether it may go on, so that a stop is
 * prompt. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/arithmetic.h"

enum {
    POLL_BYTES = 1 << 20
};

/* All zeros is a poll that never stops anything. */
struct poll {
    bool (*may_go_on)(void *context);
    void *context;
};

static inline bool poll_allows(struct poll poll)
{
    return !poll.may_go_on || poll.may_go_on(poll.context);
}

/* As memset. False if it was stopped. */
static inline bool fill_polling(void *memory, int byte, size_t bytes, struct poll poll)
{
    for (size_t done = 0; done < bytes; done += POLL_BYTES) {
        if (done > 0 && !poll_allows(poll))
            return false;
        memset((char *)memory + done, byte, smaller(bytes - done, POLL_BYTES));
    }
    return true;
}
