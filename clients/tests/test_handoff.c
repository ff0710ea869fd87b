// Cases in which a faulty hand-off cannot go unseen. checks/mutants holds them to that.
#include "support/job.h"
#include "support/shapes.h"

// Every row waits for the one before it, which may be in its own wave or in another workgroup, and
// whose result lies in a cache line with results that are not yet there.
static void results_pass_between_workgroups(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(150, 5000), 2, 2);
    job *j = run_case(&o, &a);
    // Whether a stale line is met depends on the schedule, and each run has another.
    for (int run = 0; run < 7; ++run) {
        job_run(j);
    }
}

// With a workgroup's worth of columns, all its waves store parts of a row under one flag.
static void several_waves_store_a_row(void **state)
{
    options o = options_for(state);
    o.columns = 256;
    const pattern a = band_pattern(by_size(60, 500), 1, 1);
    run_case(&o, &a);
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, results_pass_between_workgroups),
    FOR_EACH(CSRSM, several_waves_store_a_row),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
