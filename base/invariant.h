/* ASSERT checks an invariant in the tests and the fuzzers, which define MTB_ASSERTIONS. Users'
 * builds leave it out, since the library never prints and never exits. */
#pragma once

#ifdef MTB_ASSERTIONS
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) (void)(0 && (condition))
#endif
