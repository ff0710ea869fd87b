// Each allocation fails in turn: the call gives memory_error, nothing leaks, and a retry works.
// Also, how much memory an analysis takes.
#include "api/handle.h"
#include "faults/runtime.h"
#include "support/environment.h"
#include "support/iterative.h"
#include "support/job.h"
#include "support/rectangle.h"
#include "support/release.h"
#include "support/shapes.h"

#include <baton.h>

static int allocations_to_grant;
static bool has_failed;

static rocsparse_status ended(rocsparse_status status)
{
    has_failed = end_failing();
    return status;
}

// Makes the call with the failure that is due. If that comes, runs `aftermath` and calls again.
#define ATTEMPT(call, aftermath)                                                                   \
    do {                                                                                           \
        fail_allocation_after(allocations_to_grant);                                               \
        const rocsparse_status attempted = ended(call);                                            \
        EXPECT_STATUS(attempted,                                                                   \
                      has_failed ? rocsparse_status_memory_error : rocsparse_status_success);      \
        if (has_failed) {                                                                          \
            aftermath;                                                                             \
            EXPECT_SUCCESS(call);                                                                  \
        }                                                                                          \
    } while (0)

typedef struct {
    options o;
    pattern a;
    int variant;
} problem;

// Apart from what the handle keeps: its pool, and the link to its last call.
static int64_t allocations_left(void)
{
    bt_note_call(&test_handle()->last_call, BT_KERNEL_NONE);
    bt_pool_close(&test_handle()->pool);
    return live_allocations();
}

// A trial makes its objects, one ATTEMPT, and its checks. Returns how many allocations there were.
static int fail_each_allocation(void (*trial)(const problem *), const problem *p)
{
    test_handle();
    test_stream(0);
    for (allocations_to_grant = 0;; ++allocations_to_grant) {
        const int64_t before = allocations_left();
        const size_t scope = scope_open();
        trial(p);
        scope_close(scope);
        EXPECT_EQUAL(allocations_left(), before);
        if (!has_failed) {
            return allocations_to_grant;
        }
    }
}

static void expect_no_analysis(job *j)
{
    job_write(j);
    job_configure(j);
    EXPECT(job_call(j, STEP_COMPUTE) != rocsparse_status_success);
    expect_nothing_computed(j);
}

static void first_analysis(const problem *p)
{
    job *j = job_create(&p->o, &p->a);
    job_new_handle(j);
    job_prepare(j);
    ATTEMPT(job_call(j, STEP_ANALYSIS), expect_no_analysis(j));
    job_run(j);
}

// Each plan and schedule has allocations of its own, and so do transposed and unsorted rows.
static void in_an_analysis(void **state)
{
    static const char *const plans[] = {"bands", "slices"};
    static const char *const schedules[] = {"threads", "auto"};
    problem p = {.o = options_for(state)};
    sweep s = {0};
    cross_if_large(&s, &p.variant, 2);
    if (p.o.routine == SPSV) {
        cross(&s, &p.o.format, FORMAT_COUNT);
        hold(&s, &p.o.operation, OP_TRANSPOSE);
    }
    mix_options(&s, &p.o);
    while (sweep_next(&s)) {
        set_environment("BATON_PLAN", plans[p.variant]);
        set_environment("BATON_CPU_SCHEDULE", schedules[p.variant]);
        p.a = shape_pattern(SHAPE_MESH, by_size(9, 64));
        EXPECT(fail_each_allocation(first_analysis, &p) > 4);
    }
}

static void in_an_analysis_of_wide_levels_of_long_rows(void **state)
{
    problem p = {.o = options_for(state)};
    p.o.block_dim = 9;
    p.a = shape_pattern(SHAPE_DIAGONAL, by_size(10, 400));
    EXPECT(fail_each_allocation(first_analysis, &p) > 4);
}

static hipGraphExec_t captured(job *j)
{
    job_write(j);
    begin_handle_capture();
    const rocsparse_status status = job_call(j, STEP_COMPUTE);
    hipGraphExec_t graph = end_handle_capture();
    EXPECT_SUCCESS(status);
    return graph;
}

static void second_analysis(const problem *p)
{
    job *j = analysed_job(&p->o, &p->a);
    hipGraphExec_t graph = captured(j);
    ATTEMPT(job_call(j, STEP_ANALYSIS), job_run(j));
    job_run(j);
    job_write(j);
    replay_on_handle(graph);
    job_check(j);
}

static void in_an_analysis_that_replaces_a_captured_one(void **state)
{
    const problem p = {
        {.routine = routine_under_test(state), .stream = 1}, shape_pattern(SHAPE_LOCAL, 7), 0};
    EXPECT(fail_each_allocation(second_analysis, &p) > 4);
}

static void copy_of_an_info(const problem *p)
{
    const job *source = analysed_job(&p->o, &p->a);
    job *j = analysed_job(&p->o, &p->a);
    ATTEMPT(rocsparse_copy_mat_info(j->arguments.info, source->arguments.info), job_run(j));
    job_run(j);
}

static void pivot_query(const problem *p)
{
    job *j = run_case(&p->o, &p->a);
    int position = 7;
    int64_t wide_position = 7;
    if (p->o.routine & CLASSIC) {
        ATTEMPT(call_zero_pivot(&j->arguments, &position), EXPECT_EQUAL(position, 7));
        EXPECT_EQUAL(position, -1);
    } else {
        ATTEMPT(call_get_output(&j->arguments, OUTPUT_POSITION, &wide_position, sizeof(int64_t)),
                EXPECT_EQUAL(wide_position, 7));
        EXPECT_EQUAL(wide_position, -1);
    }
}

static void report(const problem *p)
{
    const job *j = analysed_job(&p->o, &p->a);
    const baton_report *made = NULL;
    ATTEMPT(baton_get_report(test_handle(), j->arguments.info, rocsparse_operation_none,
                             rocsparse_fill_mode_lower, &made),
            EXPECT(made == NULL));
    EXPECT_SUCCESS(baton_destroy_report(made));
}

// The descriptor that was analysed for one instance meets three.
static void grown_batch(const problem *p)
{
    const job *single = analysed_job(&p->o, &p->a);
    options three = p->o;
    three.batch = 3;
    job *j = job_create(&three, &p->a);
    job_prepare(j);
    job guest = *j;
    guest.arguments.staged = single->arguments.staged;
    job_write(&guest);
    job_configure(&guest);
    ATTEMPT(job_call(&guest, STEP_COMPUTE), expect_nothing_computed(&guest));
    job_check(&guest);
}

static void in_the_calls_after_an_analysis(void **state)
{
    const problem p = {options_for(state), shape_pattern(SHAPE_LOCAL, 7), 0};
    EXPECT(fail_each_allocation(pivot_query, &p) > 0);
    EXPECT(fail_each_allocation(p.o.routine & CLASSIC ? copy_of_an_info : grown_batch, &p) > 0);
    if (p.o.routine == CSRSV) {
        EXPECT(fail_each_allocation(report, &p) > 0);
    }
}

enum { HANDLE, DESCR, INFO, SPMAT, DNVEC, DNMAT, STAGED_DESCR, OBJECT_COUNT };

static rocsparse_status create_and_destroy(int object, void *array)
{
    const rocsparse_datatype type = rocsparse_datatype_f64_r;
    arguments a = {.routine = SPILU0, .handle = test_handle()};
    rocsparse_status status = rocsparse_status_success;
    switch (object) {
    case HANDLE:
        status = rocsparse_create_handle(&a.handle);
        return status != rocsparse_status_success ? status : rocsparse_destroy_handle(a.handle);
    case DESCR:
        status = rocsparse_create_mat_descr(&a.descr);
        return status != rocsparse_status_success ? status : rocsparse_destroy_mat_descr(a.descr);
    case INFO:
        status = rocsparse_create_mat_info(&a.info);
        return status != rocsparse_status_success ? status : rocsparse_destroy_mat_info(a.info);
    case SPMAT:
        status = rocsparse_create_coo_descr(&a.matrix, 1, 1, 1, array, array, array,
                                            rocsparse_indextype_i32, 0, type);
        return status != rocsparse_status_success ? status
                                                  : rocsparse_destroy_spmat_descr(a.matrix);
    case DNVEC:
        status = rocsparse_create_dnvec_descr((void *)&a.x_descr, 1, array, type);
        return status != rocsparse_status_success ? status
                                                  : rocsparse_destroy_dnvec_descr(a.x_descr);
    case DNMAT:
        status = rocsparse_create_dnmat_descr((void *)&a.x_descr, 1, 1, 1, array, type,
                                              rocsparse_order_row);
        return status != rocsparse_status_success ? status
                                                  : rocsparse_destroy_dnmat_descr(a.x_descr);
    default:
        status = call_create(&a, &a.staged);
        return status != rocsparse_status_success ? status : call_destroy(&a);
    }
}

static void constructor(const problem *p)
{
    void *array = device_alloc(sizeof(double));
    ATTEMPT(create_and_destroy(p->variant, array), (void)0);
}

static void in_a_constructor(void **state)
{
    (void)state;
    for (problem p = {0}; p.variant < OBJECT_COUNT; ++p.variant) {
        EXPECT(fail_each_allocation(constructor, &p) > 0);
    }
}

// The 2 x 2 matrix with rows (1, 2) and (., 3).
static device_rectangle small_matrix(void)
{
    return (device_rectangle){descr_with_base(0),
                              device_indices_from((const int[]){0, 2, 3}, 3, 0, false),
                              device_indices_from((const int[]){0, 1, 1}, 3, 0, false),
                              device_numbers(TYPE_D, (const number[]){1, 2, 3}, 3)};
}

static void expect_doubles(const void *device, const double *expected, int count)
{
    const number *actual = download_numbers(TYPE_D, device, count);
    for (int k = 0; k < count; ++k) {
        expect_near("result", k, actual[k], expected[k], 0);
    }
}

static void conversion_to_blocks(const problem *p)
{
    const device_rectangle a = small_matrix();
    int *row_ptr = device_alloc(2 * sizeof(int));
    int *column = device_alloc(sizeof(int));
    double *block = device_alloc(4 * sizeof(double));
    int count = 0;
    ATTEMPT(rocsparse_csr2bsr_nnz(test_handle(), rocsparse_direction_row, 2, 2, a.descr, a.row_ptr,
                                  a.col_ind, 2, a.descr, row_ptr, &count),
            EXPECT_EQUAL(count, 0));
    const bool counting_failed = has_failed;
    ATTEMPT(rocsparse_dcsr2bsr(test_handle(), rocsparse_direction_row, 2, 2, a.descr, a.val,
                               a.row_ptr, a.col_ind, 2, a.descr, block, row_ptr, column),
            (void)p);
    has_failed |= counting_failed;
    expect_doubles(block, (const double[]){1, 2, 0, 3}, 4);
}

// Both halves of the product come after the allocation, so y is as it was for the retry.
static void symmetric_product(const problem *p)
{
    const device_rectangle a = small_matrix();
    EXPECT_SUCCESS(rocsparse_set_mat_type(a.descr, rocsparse_matrix_type_symmetric));
    const double *x = device_numbers(TYPE_D, (const number[]){1, 10}, 2);
    double *y = device_numbers(TYPE_D, (const number[]){100, 200}, 2);
    const double two = 2;
    ATTEMPT(rocsparse_dcsrmv(test_handle(), rocsparse_operation_transpose, 2, 2, 3, &two, a.descr,
                             a.val, a.row_ptr, a.col_ind, NULL, x, &two, y),
            (void)p);
    expect_doubles(y, (const double[]){242, 464}, 2);
}

static void in_a_conversion_or_a_product(void **state)
{
    (void)state;
    EXPECT(fail_each_allocation(conversion_to_blocks, &(problem){0}) > 0);
#ifdef BATON_BACKEND_CPU
    EXPECT_EQUAL(fail_each_allocation(symmetric_product, &(problem){0}), 0);
#elif defined(BATON_BACKEND_EMU)
    EXPECT_EQUAL(fail_each_allocation(symmetric_product, &(problem){0}), 1);
#else // the pool, its chunk, and the chunk's two pieces
    EXPECT_EQUAL(fail_each_allocation(symmetric_product, &(problem){0}), 4);
#endif
}

// With a tolerance, the solve makes the plan that it lacks.
static void iterative_solves(const problem *p)
{
    const client_matrix a = client_csr_with_values(p->a, TYPE_D, 0);
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    int count = 2;
    call.op = TRANSPOSE;
    const sweep_results untouched = reference_sweeps(&call, 0);
    const sweep_results swept = reference_sweeps(&call, count);
    const void *tolerance = p->variant ? real_on_host(a.type, 1e-9) : NULL;
    ATTEMPT(itsv_solve(&call, &count, tolerance, NULL), expect_swept(&call, &untouched));
    if (tolerance != NULL) {
        expect_solved(&a, LOWER, TRANSPOSE, call.x, call.y);
    } else {
        expect_swept(&call, &swept);
    }
}

static void iterative_factorization(const problem *p)
{
    const client_matrix a = client_csr_with_values(p->a, TYPE_D, 0);
    itilu0_call call = itilu0_prepared(&a, rocsparse_itilu0_alg_default, ITILU0_MEASURED, 5);
    ATTEMPT(itilu0_compute(&call), EXPECT_EQUAL(call.count, 5));
    expect_itilu0_factors(&call);
}

static void colouring(const problem *p)
{
    const client_matrix a = client_matrix_of(p->a, (client_format){0});
    rocsparse_mat_descr descr = client_descr(&a, LOWER);
    rocsparse_mat_info info = client_info();
    int *outputs = device_alloc(2 * sizeof(int) * a.rows);
    int count = 0;
    ATTEMPT(rocsparse_dcsrcolor(test_handle(), a.rows, a.entries, descr, CSR_OF(&a), &(double){1},
                                &count, outputs, outputs + a.rows, info),
            EXPECT_EQUAL(count, 0));
    EXPECT_EQUAL(count, 2);
}

static void check_of_unsorted_rows(const problem *p)
{
    const double *values = device_numbers(TYPE_D, (const number[]){1, 2, 3}, 3);
    const int *row_ptr = device_indices_from((const int[]){0, 3}, 2, 0, false);
    const int *col_ind = device_indices_from((const int[]){1, 0, 1}, 3, 0, false);
    void *buffer = device_alloc(256);
    rocsparse_data_status found = rocsparse_data_status_success;
    ATTEMPT(rocsparse_dcheck_matrix_csr(test_handle(), 1, 2, 3, values, row_ptr, col_ind,
                                        rocsparse_index_base_zero, rocsparse_matrix_type_general,
                                        rocsparse_fill_mode_lower, rocsparse_storage_mode_unsorted,
                                        &found, buffer),
            (void)p);
    EXPECT_EQUAL(found, rocsparse_data_status_duplicate_entry);
}

static void in_an_iteration_a_colouring_or_a_check(void **state)
{
    (void)state;
    problem p = {.a = shape_pattern(SHAPE_MESH, 9)};
    EXPECT(fail_each_allocation(iterative_factorization, &p) > 4);
    EXPECT(fail_each_allocation(colouring, &p) > 2);
    EXPECT(fail_each_allocation(check_of_unsorted_rows, &p) > 2);
    for (p.variant = 0; p.variant < 2; ++p.variant) {
        EXPECT(fail_each_allocation(iterative_solves, &p) > 4 * p.variant);
    }
}

static void computing_allocates_nothing(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_MESH, by_size(9, 900));
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = analysed_job(&o, &a);
        job_write(j);
        job_configure(j);
        fail_allocation_after(0);
        EXPECT_SUCCESS(ended(job_call(j, STEP_COMPUTE)));
        EXPECT(!has_failed);
    }
}

// The patterns come in pairs, so analyses are both kept and replaced.
static void analysing_and_capturing_for_ever_takes_bounded_memory(void **state)
{
    const options o = {.routine = routine_under_test(state), .stream = 1};
    const pattern below = band_pattern(9, 2, 1);
    const pattern above = band_pattern(9, 1, 2);
    job *jobs[] = {job_create(&o, &below), job_create(&o, &above)};
    jobs[1]->arguments.info = jobs[0]->arguments.info;
    job_prepare(jobs[0]);
    job_prepare(jobs[1]);
    int64_t settled = 0;
    for (int turn = 0; turn <= 8; ++turn) {
        const size_t scope = scope_open();
        job_analyse(jobs[turn / 2 % 2]);
        captured(jobs[turn / 2 % 2]);
        scope_close(scope);
        settled = turn == 4 ? live_allocations() : settled;
    }
    EXPECT_EQUAL(live_allocations(), settled);
}

static double bytes_for_each_entry(const options *o, const pattern *a)
{
    const size_t scope = scope_open();
    job *j = job_create(o, a);
    job_prepare(j);
    bt_pool_close(&test_handle()->pool);
    const int64_t before = bytes_allocated();
    EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
    const double bytes = (double)(bytes_allocated() - before) + (double)j->compute_buffer.bytes;
    scope_close(scope);
    return bytes / a->entries;
}

// A dense triangle starts above the length up to which a row's matches are listed in full.
static void memory_grows_with_the_entries(void **state)
{
    static const shape kinds[] = {SHAPE_DIAGONAL, SHAPE_CHAIN, SHAPE_HUBS};
    const options o = options_for(state);
    for (int k = 0; k < by_size(COUNT_OF(kinds), COUNT_OF(kinds) + 1); ++k) {
        const size_t scope = scope_open();
        const int rows = by_size(140, 20000);
        const bool dense = k == COUNT_OF(kinds);
        const pattern usual = dense ? band_pattern(200, 200, 0) : shape_pattern(kinds[k], rows);
        const pattern tenfold =
            dense ? band_pattern(632, 632, 0) : shape_pattern(kinds[k], 10 * rows);
        const double before = bytes_for_each_entry(&o, &usual);
        const double after = bytes_for_each_entry(&o, &tenfold);
        if (after > 2 * before) {
            FAIL("an entry takes %.0f bytes, and %.0f at a tenth of the size", after, before);
        }
        scope_close(scope);
    }
}

static const routine_test each_routine[] = {
    FOR_EACH(ALL_ROUTINES, in_an_analysis),
    FOR_EACH(BSRILU0, in_an_analysis_of_wide_levels_of_long_rows),
    FOR_EACH(CSRSV | CSRILU0, in_an_analysis_that_replaces_a_captured_one),
    FOR_EACH(CSRSV | BSRIC0 | SPTRSV | SPILU0, in_the_calls_after_an_analysis),
    FOR_EACH(ALL_ROUTINES, computing_allocates_nothing),
    FOR_EACH(CSRSV | CSRILU0, analysing_and_capturing_for_ever_takes_bounded_memory),
    FOR_EACH(CSRSV | CSRILU0 | CSRIC0, memory_grows_with_the_entries),
};
ROUTINE_TESTS(GROUP_PLAIN, each_routine)

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(in_a_constructor),
    cmocka_unit_test(in_a_conversion_or_a_product),
    cmocka_unit_test(in_an_iteration_a_colouring_or_a_check),
};
TEST_GROUP("memory", GROUP_PLAIN, tests)
