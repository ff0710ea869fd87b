// The runtime keeps one last error for each thread, which Baton shares with the program.
#include "support/job.h"
#include "support/shapes.h"

static void a_handled_error_of_the_program_fails_no_call(void **state)
{
    const options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_MESH, by_size(36, 10000));
    job *j = job_create(&o, &a);
    void *memory = NULL;
    EXPECT_EQUAL(hipMalloc(&memory, SIZE_MAX), hipErrorOutOfMemory);
    job_analyse(j);
    EXPECT_EQUAL(hipMalloc(&memory, SIZE_MAX), hipErrorOutOfMemory);
    job_run(j);
    (void)hipGetLastError();
    job_run(analysed_afresh(&o, &a));
    EXPECT_HIP(hipGetLastError());
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, a_handled_error_of_the_program_fails_no_call),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
