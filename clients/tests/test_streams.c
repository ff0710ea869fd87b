// Asynchrony: streams, graphs, and objects destroyed while their work is queued.
#include "support/job.h"
#include "support/release.h"
#include "support/shapes.h"

#include <math.h>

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
        hipGraphExec_t graph = job_capture(j);
        expect_nothing_computed(j);
        if (j->options.batch == 1) {
            expect_pivot(j, rocsparse_singularity_none, NO_ROW);
        }
        replay(j, graph, 1);
        replay(j, graph, NO_ROW);
        replay(j, graph, 2);
        scope_close(scope);
        job_check(j);
    }
}

// Overwrites freed memory, which a stale graph would read.
static void churn_memory(void)
{
    for (size_t bytes = 16; bytes <= (size_t)by_size(1 << 12, 1 << 18); bytes *= 2) {
        device_alloc(bytes);
    }
}

// A staged descriptor is analysed once, so there a second one stands for the new analysis.
static void analyse_again(job *j, int turn)
{
    const arguments *a = &j->arguments;
    if ((j->options.routine & GENERIC) && j->options.format == FORMAT_CSR) {
        EXPECT_SUCCESS(rocsparse_csr_set_pointers(a->matrix, j->a.major.device, j->a.minor.device,
                                                  j->a.values.device));
    }
    if (j->options.routine & STAGED) {
        job *second = job_create(&j->options, &j->blocks);
        second->arguments.matrix = second->arguments.factors = a->matrix;
        job_analyse(second);
    } else {
        j->options.reuse = turn == 2;
        job_analyse(j);
    }
    churn_memory();
}

static void graphs_outlive_new_analyses_of_their_pattern(void **state)
{
    enum { GRAPHS = 4 };
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(7, 300));
    sweep s = {0};
    hold(&s, &o.stream, 1);
    hold(&s, &o.unit, false);
    hold(&s, &o.device_scalars, true);
    cross_if_large(&s, &o.format, format_count(o.routine));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        job_write(j);
        job_configure(j);
        hipGraphExec_t graphs[GRAPHS];
        for (int k = 0; k < GRAPHS; ++k) {
            graphs[k] = job_capture(j);
            analyse_again(j, k);
        }
        for (int k = 0; k < GRAPHS; ++k) {
            replay(j, graphs[k], k % 2 == 0 ? k : NO_ROW);
        }
    }
}

// The two patterns have the same sizes.
static void after_a_capture_force_still_sees_another_pattern(void **state)
{
    options o = options_for(state);
    o.stream = 1;
    const pattern below = band_pattern(9, 2, 1);
    const pattern above = band_pattern(9, 1, 2);
    job *jobs[] = {job_create(&o, &below), job_create(&o, &above)};
    jobs[1]->arguments.info = jobs[0]->arguments.info;
    for (int turn = 0; turn < 6; ++turn) {
        job *j = jobs[turn / 2 % 2];
        job_analyse(j);
        job_write(j);
        replay(j, job_capture(j), NO_ROW);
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

enum { HANDLE, ANALYSIS, DESCRIPTOR, OBJECT_COUNT, ORDER_COUNT = 6 };

static void destroy(const arguments *own, int object, size_t descriptors)
{
    if (object == HANDLE) {
        EXPECT_SUCCESS(rocsparse_handle_destroy(own->handle, NULL));
    } else if (object == DESCRIPTOR) {
        scope_close(descriptors);
    } else if (own->routine & STAGED) {
        arguments other = *own;
        other.handle = test_handle();
        EXPECT_SUCCESS(call_destroy(&other));
    } else {
        EXPECT_SUCCESS(rocsparse_destroy_mat_info(own->info));
    }
}

static void destroy_under_queued_work(const options *o, const pattern *a, int order)
{
    job *j = job_create(o, a);
    const arguments kept = j->arguments;
    arguments *own = &j->arguments;
    job_prepare(j);

    const size_t descriptors = scope_open();
    EXPECT_SUCCESS(rocsparse_handle_create(&own->handle, job_stream(j), NULL));
    if (o->routine & CLASSIC) {
        EXPECT_SUCCESS(rocsparse_create_mat_info(&own->info));
        EXPECT_SUCCESS(rocsparse_create_mat_descr(&own->descr));
        defer(release_descr, own->descr);
    } else {
        own->matrix = own->factors = sparse_descriptor(&j->options, a, &j->a);
    }
    if (o->routine & GENERIC & SOLVES) {
        own->x_descr = dense_descriptor(&j->options, &j->x, false);
        own->y_descr = dense_descriptor(&j->options, &j->y, false);
    }
    job_analyse(j);
    job_write(j);
    job_configure(j);
    job_launch(j);
    for (int k = 0; k < OBJECT_COUNT; ++k) {
        destroy(own, (order + k * (order < OBJECT_COUNT ? 1 : 2)) % OBJECT_COUNT, descriptors);
    }

    *own = kept;
    own->info = NULL; // nothing is left to ask for pivots
    job_check(j);
}

static void everything_may_be_destroyed_before_the_work_ends(void **state)
{
    options o = options_for(state);
    o.stream = 1;
    const pattern a = shape_pattern(SHAPE_CHAIN, by_size(9, 5000));
    int order = 0;
    sweep s = {0};
    cross_if_large(&s, &order, ORDER_COUNT);
    while (sweep_next(&s)) {
        destroy_under_queued_work(&o, &a, order);
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, the_first_call_can_be_captured_and_replayed),
    FOR_EACH(CLASSIC, two_streams_run_at_once_and_may_swap),
    FOR_EACH(ALL_ROUTINES, everything_may_be_destroyed_before_the_work_ends),
};
ROUTINE_TESTS(GROUP_WAITS, tests)

static const routine_test bookkeeping_tests[] = {
    FOR_EACH(ALL_ROUTINES, graphs_outlive_new_analyses_of_their_pattern),
    FOR_EACH(CLASSIC, after_a_capture_force_still_sees_another_pattern),
};
ROUTINE_TESTS(GROUP_PLAIN, bookkeeping_tests)
