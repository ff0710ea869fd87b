// Destructors for `defer`, which fail the test if the call does.
#pragma once

#include "support/harness.h"

static inline void release_descr(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_mat_descr(descr));
}

static inline void release_info(void *info)
{
    EXPECT_SUCCESS(rocsparse_destroy_mat_info(info));
}

static inline void release_graph(void *graph)
{
    EXPECT_HIP(hipGraphExecDestroy(graph));
}

static inline void release_error(void *error)
{
    EXPECT_SUCCESS(rocsparse_destroy_error(error));
}
