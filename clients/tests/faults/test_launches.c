// Launches that a GPU's runtime refuses.
#include "api/handle.h"
#include "faults/runtime.h"
#include "support/path.h"
#include "support/rectangle.h"
#include "support/shapes.h"

#include <string.h>

#ifndef BATON_BACKEND_CPU

static const double *product(const rectangle *a, const device_rectangle *d)
{
    const double one = 1;
    const double zero = 0;
    double *y = device_alloc(a->rows * sizeof *y);
    EXPECT_SUCCESS(rocsparse_dcsrmv(test_handle(), rocsparse_operation_none, a->rows, a->columns,
                                    a->entries, &one, d->descr, d->val, d->row_ptr, d->col_ind,
                                    NULL, d->val, &zero, y));
    EXPECT_HIP(hipDeviceSynchronize());
    return download(y, a->rows * sizeof *y);
}

// The emulator refuses a launch of more workgroups, as HIP does.
static void a_product_is_split_over_as_many_launches_as_it_needs(void **state)
{
    (void)state;
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){1700, 50, 3, false}, 1);
    const device_rectangle d = upload_rectangle(TYPE_D, &a, 0);
    const double *whole = product(&a, &d);
    bt_device *device = &test_handle()->queue.device;
    const int most = device->most_groups;
    device->most_groups = 2;
    const double *split = product(&a, &d);
    device->most_groups = most;
    EXPECT(memcmp(whole, split, a.rows * sizeof *whole) == 0);
}

#ifdef BATON_BACKEND_CUDA
static void only_a_refusal_of_a_cluster_falls_back_and_only_once(void **state)
{
    (void)state;
    if (test_handle()->queue.device.cluster_size == 0) {
        skip_test("the device has no clusters");
    }
    const pattern a = shape_pattern(SHAPE_MESH, 10000);
    job *j = run_on_kernel("cluster", &(options){.routine = CSRSV, .type = TYPE_D}, &a);
    fail_next_cluster(cudaErrorUnknown);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_internal_error);
    job_run(j);
    EXPECT_KERNEL(j->arguments.handle, "cluster");
    fail_next_cluster(cudaErrorInvalidClusterSize);
    for (int call = 0; call < 2; ++call) {
        job_run(j);
        EXPECT_FALLBACK(j->arguments.handle, "cells", CLUSTER_REFUSED);
    }
}
#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_product_is_split_over_as_many_launches_as_it_needs),
#ifdef BATON_BACKEND_CUDA
    cmocka_unit_test(only_a_refusal_of_a_cluster_falls_back_and_only_once),
#endif
};
TEST_GROUP("launches", GROUP_PLAIN, tests)

#endif
