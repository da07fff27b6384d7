/* OpenMP's functions. A compiler without it ignores the pragmas, and these stand in, for one
 * thread. */
#pragma once

#ifdef _OPENMP
#include <omp.h>
#define HAS_OPENMP true
#else
#define HAS_OPENMP false
#define omp_get_max_threads() 1
#define omp_get_thread_num() 0
#define omp_in_parallel() false
#define omp_set_num_threads(count) (void)(count)
#endif
