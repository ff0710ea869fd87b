// baton_get_last_kernel, and what it says under the default settings.
#include "support/environment.h"
#include "support/path.h"
#include "support/rectangle.h"
#include "support/shapes.h"

#include <baton.h>

#ifdef BATON_BACKEND_CPU
#define BY_BACK_END(on_cpu, on_a_gpu) (on_cpu)
#else
#define BY_BACK_END(on_cpu, on_a_gpu) (on_a_gpu)
#endif

static void use_the_defaults(void)
{
    set_environment("BATON_HANDOFF", "auto");
    set_environment("BATON_PLAN", "auto");
    set_environment("BATON_CLUSTER", "auto");
    set_environment("BATON_CPU_SCHEDULE", "auto");
    set_environment("BATON_COSTS", "");
}

static rocsparse_status ask(rocsparse_handle handle)
{
    const char *kernel = NULL;
    const char *fallback = NULL;
    return baton_get_last_kernel(handle, &kernel, &fallback);
}

static job *run_on_a_chain(options o)
{
    const pattern a = band_pattern(200, 1, 1);
    return run_case(&o, &a);
}

// The other tests of paths force their kernel. On a chain, no table of costs leaves any doubt.
static void the_defaults_choose_the_fast_kernels(void **state)
{
    static const struct {
        int routine;
        int block_dim;
        const char *kernel;
    } cases[] = {
        {CSRSV, 1, BY_BACK_END("packed loop", "one cell")},
        {BSRSV, 2, BY_BACK_END("loop", "one cell")},
        {BSRSV, 5, BY_BACK_END("loop", "block bands")},
        {CSRILU0, 1, BY_BACK_END("loop", "entrywise cells")},
        {CSRIC0, 1, BY_BACK_END("loop", "entrywise cells")},
        {BSRILU0, 2, BY_BACK_END("loop", "bordered bands")},
        {BSRIC0, 2, BY_BACK_END("loop", "bordered bands")},
    };
    (void)state;
    use_the_defaults();
    const pattern a = band_pattern(200, 1, 1);
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        run_case(&(options){.routine = cases[k].routine, .block_dim = cases[k].block_dim}, &a);
        EXPECT_KERNEL(test_handle(), cases[k].kernel);
    }
}

static void the_query_needs_a_handle_and_both_outputs(void **state)
{
    (void)state;
    const char *text = NULL;
    EXPECT_STATUS(ask(NULL), rocsparse_status_invalid_handle);
    EXPECT_STATUS(baton_get_last_kernel(test_handle(), NULL, &text),
                  rocsparse_status_invalid_pointer);
    EXPECT_STATUS(baton_get_last_kernel(test_handle(), &text, NULL),
                  rocsparse_status_invalid_pointer);
    EXPECT(text == NULL);
}

static void each_handle_has_its_own_answer(void **state)
{
    (void)state;
    use_the_defaults();
    job *j = run_on_a_chain((options){.routine = CSRSV});
    job_new_handle(j);
    EXPECT_KERNEL(j->arguments.handle, "none");
    EXPECT_KERNEL(test_handle(), BY_BACK_END("packed loop", "one cell"));
}

static void an_empty_call_runs_no_kernel(void **state)
{
    const options o = options_for(state);
    const pattern empty = band_pattern(0, 0, 0);
    job *j = analysed_job(&o, &empty);
    run_on_a_chain(o);
    job_run(j);
    EXPECT_KERNEL(test_handle(), "none");
}

static void a_cleared_or_destroyed_analysis_leaves_no_answer(void **state)
{
    const options o = options_for(state);
    const size_t scope = scope_open();
    job *j = run_on_a_chain(o);
    if (o.routine & CLASSIC) {
        EXPECT_SUCCESS(call_clear(&j->arguments));
        EXPECT_STATUS(ask(test_handle()), rocsparse_status_invalid_pointer);
        job_analyse(j);
        job_run(j);
    }
    EXPECT_SUCCESS(ask(test_handle()));
    scope_close(scope);
    EXPECT_STATUS(ask(test_handle()), rocsparse_status_invalid_pointer);
}

// Whether the entrywise algorithm gives up depends on the values of each replay.
static void each_replay_of_a_graph_gives_the_answer_anew(void **state)
{
    (void)state;
    use_the_defaults();
    const pattern a = band_pattern(200, 1, 1);
    job *j = analysed_job(&(options){.routine = CSRILU0, .stream = 1}, &a);
    hipGraphExec_t graph = job_capture(j);
    for (int replay = 0; replay < 3; ++replay) {
        const bool has_zero = replay == 1;
        job_randomize(j);
        job_plant_pivot(j, 0, 7, has_zero ? 0 : 1);
        job_write(j);
        EXPECT_HIP(hipGraphLaunch(graph, job_stream(j)));
        if (BY_BACK_END(false, has_zero)) {
            EXPECT_FALLBACK(test_handle(), "short rowwise", SPECIAL_VALUE);
        } else {
            EXPECT_KERNEL(test_handle(), BY_BACK_END("loop", "entrywise cells"));
        }
    }
}

static void conversions_replace_the_answer(void **state)
{
    (void)state;
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){4, 4, 2, true}, 1);
    const device_rectangle d = upload_rectangle(TYPE_D, &a, 0);
    int *indices = device_alloc(a.entries * sizeof(int) + 5 * sizeof(int));
    int blocks = 0;
    rocsparse_handle handle = test_handle();
    run_on_a_chain((options){.routine = CSRSV});
    EXPECT_SUCCESS(rocsparse_csr2coo(handle, d.row_ptr, a.entries, a.rows, indices, 0));
    EXPECT_KERNEL(handle, "conversion");
    EXPECT_SUCCESS(rocsparse_csrsort(handle, 0, 0, 0, d.descr, NULL, NULL, NULL, NULL));
    EXPECT_KERNEL(handle, "none");
    EXPECT_SUCCESS(rocsparse_csr2bsr_nnz(handle, rocsparse_direction_row, a.rows, a.columns,
                                         d.descr, d.row_ptr, d.col_ind, 2, d.descr, indices,
                                         &blocks));
    EXPECT_KERNEL(handle, "conversion");
    EXPECT_SUCCESS(rocsparse_dcsr2dense(handle, 0, 0, d.descr, NULL, NULL, NULL, NULL, 0));
    EXPECT_KERNEL(handle, "none");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(the_defaults_choose_the_fast_kernels),
    cmocka_unit_test(the_query_needs_a_handle_and_both_outputs),
    cmocka_unit_test(each_handle_has_its_own_answer),
    cmocka_unit_test(each_replay_of_a_graph_gives_the_answer_anew),
    cmocka_unit_test(conversions_replace_the_answer),
};
TEST_GROUP("last-kernel", GROUP_PLAIN, tests)

static const routine_test tests_of_routines[] = {
    FOR_EACH(ALL_ROUTINES, an_empty_call_runs_no_kernel),
    FOR_EACH(ALL_ROUTINES, a_cleared_or_destroyed_analysis_leaves_no_answer),
};
ROUTINE_TESTS(GROUP_PLAIN, tests_of_routines)
