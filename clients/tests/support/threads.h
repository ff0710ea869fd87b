// The threads of the cpu back end. Only its builds have OpenMP.
#pragma once

#include "support/harness.h"

#include <omp.h>

static inline void restore_thread_count(void *count)
{
    omp_set_num_threads(*(const int *)count);
}

// Until the scope ends.
static inline void set_thread_count(int count)
{
    int *before = host_alloc(1, sizeof *before);
    *before = omp_get_max_threads();
    defer(restore_thread_count, before);
    omp_set_num_threads(count);
}
