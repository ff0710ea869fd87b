// An analysis of a small matrix spends its time in the runtime, so its calls there are counted.
#include "faults/runtime.h"
#include "faults/stream_use.h"
#include "support/path.h"
#include "support/shapes.h"

#ifndef BATON_BACKEND_CPU

static void an_analysis_keeps_to_its_budget(void **state)
{
    static const struct {
        int routine;
        int block_dim;
        const char *kernel;
        int launches; // besides sorts and sums
        int waits;
        int allocations; // from the system, on a GPU
    } budgets[] = {{CSRSV, 1, "cells", 9, 4, 1},
                   {CSRILU0, 1, "entrywise cells", 19, 7, 1},
                   {CSRIC0, 1, "entrywise cells", 18, 7, 1},
                   {BSRILU0, 3, "bordered bands", 17, 8, 1}};
    (void)state;
    const pattern a = shape_pattern(SHAPE_MESH, 48 * 48);
    for (int i = 0; i < COUNT_OF(budgets); ++i) {
        const options o = {
            .routine = budgets[i].routine, .type = TYPE_D, .block_dim = budgets[i].block_dim};
        job *j = run_on_kernel(budgets[i].kernel, &o, &a);
        take_stream_use();
        const int64_t earlier = system_allocations();
        EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
        const stream_use use = take_stream_use();
        EXPECT(use.launches <= budgets[i].launches);
        EXPECT(use.stream_waits <= budgets[i].waits);
        EXPECT(system_allocations() - earlier <= budgets[i].allocations);
    }
}

// After a capture and a second analysis, the info has a pattern to compare with.
static void an_analysis_refused_in_a_capture_adds_nothing_to_it(void **state)
{
    (void)state;
    const pattern a = shape_pattern(SHAPE_MESH, 16);
    job *j = analysed_job(&(options){.routine = CSRSV, .stream = 1}, &a);
    job_write(j);
    job_capture(j);
    job_analyse(j);
    hipGraph_t graph = NULL;
    EXPECT_HIP(hipStreamBeginCapture(job_stream(j), hipStreamCaptureModeGlobal));
    take_stream_use();
    const rocsparse_status status = job_call(j, STEP_ANALYSIS);
    const stream_use use = take_stream_use();
    EXPECT_HIP(hipStreamEndCapture(job_stream(j), &graph));
    EXPECT_HIP(hipGraphDestroy(graph));
    EXPECT_STATUS(status, rocsparse_status_internal_error);
    EXPECT_EQUAL(use.launches + use.copies_and_fills, 0);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(an_analysis_keeps_to_its_budget),
    cmocka_unit_test(an_analysis_refused_in_a_capture_adds_nothing_to_it)};
TEST_GROUP("analysis-budget", GROUP_PLAIN, tests)

#endif
