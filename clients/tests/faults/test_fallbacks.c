// Fall-backs whose causes a program cannot bring about at will, so these tests reach into the
// library.
#include "api/handle.h"
#include "support/environment.h"
#include "support/path.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_CPU
#include "schedule/cpu/crowding.h"
#include "support/threads.h"

static void the_loop_stands_in_on_crowded_cores(void **state)
{
    if (omp_get_num_procs() < 2) {
        skip_test("one core is never shared out");
    }
    set_environment("BATON_CPU_SCHEDULE", "auto");
    set_thread_count(2);
    options o = options_for(state);
    o.batch = 2;
    const pattern a = shape_pattern(SHAPE_MESH, 10000);
    job *j = analysed_job(&o, &a);
    job_write(j);
    job_configure(j);
    for (int stall = 0; stall < 10; ++stall) {
        const double started = omp_get_wtime() - 1;
        bt_crowding_note(started, started, 0);
    }
    job_launch(j);
    EXPECT_FALLBACK(j->arguments.handle, "*loop", NO_THREADS);
    job_check(j);
}

static const routine_test tests[] = {FOR_EACH(SPSV | SPILU0, the_loop_stands_in_on_crowded_cores)};

#else

// The device seems to have clusters for the analysis alone, as when a stream has only a part of it.
static job *planned_for_a_cluster(const options *o, const char *handoff)
{
    ask_for_kernel("cluster");
    set_environment("BATON_PLAN", "slices");
    set_environment("BATON_HANDOFF", handoff);
    const pattern a = shape_pattern(SHAPE_MESH, 400);
    job *j = job_create(o, &a);
    job_new_handle(j);
    j->arguments.handle->queue.device.cluster_size = 2;
    job_analyse(j);
    j->arguments.handle->queue.device.cluster_size = 0;
    job_run(j);
    return j;
}

static void a_solve_does_without_a_cluster_that_cannot_be_placed(void **state)
{
    const options o = options_for(state);
    EXPECT_FALLBACK(planned_for_a_cluster(&o, "value")->arguments.handle, "*slices",
                    CLUSTER_REFUSED);
}

static void a_cluster_takes_no_flags_and_no_batch(void **state)
{
    options o = options_for(state);
    EXPECT_FALLBACK(planned_for_a_cluster(&o, "fence")->arguments.handle, "*slices", UNSUITED_CALL);
    o.batch = 2;
    EXPECT_FALLBACK(planned_for_a_cluster(&o, "value")->arguments.handle, "slices", UNSUITED_CALL);
}

static const routine_test tests[] = {
    FOR_EACH(SPSV, a_solve_does_without_a_cluster_that_cannot_be_placed),
    FOR_EACH(SPSV, a_cluster_takes_no_flags_and_no_batch),
};

#endif

ROUTINE_TESTS(GROUP_PLAIN, tests)
