// Asynchrony: streams, graphs, and objects destroyed while their work is queued.
#include "support/job.h"
#include "support/release.h"
#include "support/shapes.h"

#include <math.h>

// The capture also fails if the calls allocate, synchronize or use another stream.
static hipGraphExec_t capture(job *j)
{
    size_t bytes = 0;
    hipGraph_t graph = NULL;
    j->arguments.size = &bytes;
    EXPECT_HIP(hipStreamBeginCapture(job_stream(j), hipStreamCaptureModeGlobal));
    const rocsparse_status size_status = job_call(j, STEP_COMPUTE_SIZE);
    const rocsparse_status compute_status = job_call(j, STEP_COMPUTE);
    EXPECT_HIP(hipStreamEndCapture(job_stream(j), &graph));
    j->arguments.size = NULL;
    EXPECT_SUCCESS(size_status);
    EXPECT_SUCCESS(compute_status);

    hipGraphExec_t runnable = NULL;
    EXPECT_HIP(hipGraphInstantiate(&runnable, graph, NULL, NULL, 0));
    defer(release_graph, runnable);
    EXPECT_HIP(hipGraphDestroy(graph));
    return runnable;
}

// Alpha is read at the capture from host memory, and at each replay from device memory.
static void replay(job *j, hipGraphExec_t graph, int zero_row)
{
    const number captured = j->alpha;
    job_randomize(j);
    if (zero_row != NO_ROW) {
        job_plant_pivot(j, 0, zero_row, 0);
    }
    job_write(j);
    if (!j->options.device_scalars) {
        j->alpha = captured;
    }
    EXPECT_HIP(hipGraphLaunch(graph, job_stream(j)));
    job_check(j);
}

static void the_first_call_can_be_captured_and_replayed(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(7, 700));
    sweep s = {0};
    hold(&s, &o.stream, 1);
    hold(&s, &o.unit, false);
    cross_if_large(&s, &o.device_scalars, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        job_write(j);
        job_configure(j);
        const size_t scope = scope_open();
        hipGraphExec_t graph = capture(j);
        expect_nothing_computed(j);
        replay(j, graph, 1);
        replay(j, graph, NO_ROW);
        replay(j, graph, 2);
        scope_close(scope);
        job_check(j);
    }
}

static void two_streams_run_at_once_and_may_swap(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_MESH, by_size(9, o.routine & CLASSIC_CSR ? 40000 : 2500));
    sweep s = {0};
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *jobs[] = {analysed_job(&o, &a), analysed_job(&o, &a)};
        for (int round = 0; round < 2; ++round) {
            for (int k = 0; k < 2; ++k) {
                jobs[k]->options.stream = 1 + (k + round) % 2;
                job_write(jobs[k]);
                job_configure(jobs[k]);
            }
            job_launch(jobs[0]);
            job_launch(jobs[1]);
            job_check(jobs[0]);
            job_check(jobs[1]);
        }
    }
}

static void results_repeat_bit_for_bit(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_RANDOM, by_size(30, 2000));
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = analysed_job(&o, &a);
        const number *first = job_run(j);
        job_analyse(j);
        const number *second = job_run(j);
        const operand *output = o.routine & SOLVES ? &j->y.values : &j->a.values;
        for (size_t k = 0; k < output->instances * output->count; ++k) {
            expect_near("second result", k, second[k], first[k], 0);
        }
    }
}

static void everything_may_be_destroyed_before_the_work_ends(void **state)
{
    options o = options_for(state);
    o.stream = 1;
    const pattern a = shape_pattern(SHAPE_CHAIN, by_size(9, 10000));
    job *j = job_create(&o, &a);
    const arguments kept = j->arguments;
    arguments *own = &j->arguments;
    job_prepare(j);

    const size_t scope = scope_open();
    EXPECT_SUCCESS(rocsparse_handle_create(&own->handle, job_stream(j), NULL));
    if (o.routine & CLASSIC) {
        EXPECT_SUCCESS(rocsparse_create_mat_info(&own->info));
    } else {
        own->matrix = own->factors = sparse_descriptor(&j->options, &a, &j->a);
    }
    job_analyse(j);
    job_write(j);
    job_configure(j);
    job_launch(j);
    EXPECT_SUCCESS(rocsparse_handle_destroy(own->handle, NULL));
    EXPECT_SUCCESS(o.routine & STAGED ? call_destroy(own) : rocsparse_destroy_mat_info(own->info));
    scope_close(scope);

    *own = kept;
    own->info = NULL; // nothing is left to ask for pivots
    job_check(j);
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, the_first_call_can_be_captured_and_replayed),
    FOR_EACH(CLASSIC, two_streams_run_at_once_and_may_swap),
    FOR_EACH(CLASSIC, results_repeat_bit_for_bit),
    FOR_EACH(ALL_ROUTINES, everything_may_be_destroyed_before_the_work_ends),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
