/* Which system this is. Only the files in this folder may ask, and each of them is empty on the
 * systems that it is not for. */
#pragma once

#include <stdio.h>

#if defined __GNUC__ && !defined __clang__ && __GNUC__ < 11
#error "mtb needs GCC 11 or later, or Clang 14 or later"
#elif defined __clang__ && __clang_major__ < 14
#error "mtb needs Clang 14 or later, or GCC 11 or later"
#endif

#if defined _WIN32
#define SYSTEM_WINDOWS
#elif defined __APPLE__
#define SYSTEM_UNIX
#define SYSTEM_MACOS
#elif defined __linux__
#define SYSTEM_UNIX
#define SYSTEM_LINUX
#elif !defined __wasm__ /* which has only the search */
#error "mtb does not know this system: docs/contributing.md says how to add one"
#endif

#ifdef SYSTEM_WINDOWS
#define BETWEEN_FOLDERS ";" /* in a list of them */
#define WITHIN_PATH "/\\:"  /* what may stand before a file's own name */
#define PRINTF_STYLE __MINGW_PRINTF_FORMAT
#else
#define BETWEEN_FOLDERS ":"
#define WITHIN_PATH "/"
#define PRINTF_STYLE printf
#endif

/* Windows aligns the stack to 16 bytes, and GCC there spills 256-bit vectors as if it were 32. */
#if defined __x86_64__ && (!defined SYSTEM_WINDOWS || defined __clang__)
#define MAY_USE_AVX2
#define MAY_USE_AVX512
#endif
