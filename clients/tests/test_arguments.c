// Each single bad argument gets its status, and leaves the outputs and the analysis alone.
#include "support/job.h"
#include "support/shapes.h"

#include <string.h>

enum {
    SIZE = 1 << STEP_ANALYSIS_SIZE | 1 << STEP_COMPUTE_SIZE,
    ANALYSIS = 1 << STEP_ANALYSIS,
    COMPUTE = 1 << STEP_COMPUTE,
    ALWAYS = SIZE | ANALYSIS | COMPUTE,
};

enum { ROWS = 6, COLUMNS = 3, BLOCK_DIM = 2 };

typedef struct {
    int routines;
    int steps;
    const char *name;
    size_t offset;
    bool pointer; // becomes NULL
    int value;
    rocsparse_status status;
} fault;

#define NULLED(field, status) #field, offsetof(arguments, field), true, 0, rocsparse_status_##status
#define SET(field, value, status)                                                                  \
    #field, offsetof(arguments, field), false, value, rocsparse_status_##status

static const fault faults[] = {
    {ALL_ROUTINES, ALWAYS, NULLED(handle, invalid_handle)},
    {ALL_ROUTINES, SIZE, NULLED(size, invalid_pointer)},
    {SOLVES & ~STAGED, ALWAYS, SET(operation, 110, invalid_value)},
    {SOLVES & ~STAGED, ALWAYS, SET(operation, 114, invalid_value)},
    {MANY_COLUMNS & ~STAGED, ALWAYS, SET(operation_x, 0, invalid_value)},

    {CLASSIC, ALWAYS, SET(rows, -1, invalid_size)},
    {CLASSIC, ALWAYS, SET(entries, -1, invalid_size)},
    {CLASSIC, ALWAYS, NULLED(descr, invalid_pointer)},
    {CLASSIC, ALWAYS, NULLED(info, invalid_pointer)},
    {CLASSIC, ALWAYS, NULLED(values, invalid_pointer)},
    {CLASSIC, ALWAYS, NULLED(row_ptr, invalid_pointer)},
    {CLASSIC, ALWAYS, NULLED(col_ind, invalid_pointer)},
    {CLASSIC, ANALYSIS, SET(analysis_policy, 2, invalid_value)},
    {CLASSIC, ANALYSIS | COMPUTE, SET(solve_policy, 1, invalid_value)},
    {CLASSIC, ANALYSIS | COMPUTE, NULLED(buffer, invalid_pointer)},
    {CLASSIC & SOLVES, COMPUTE, NULLED(alpha, invalid_pointer)},
    {CLASSIC & SOLVES, COMPUTE, NULLED(y, invalid_pointer)},
    {CSRSV | BSRSV | BSRSM, COMPUTE, NULLED(x, invalid_pointer)},
    {CLASSIC_BSR, ALWAYS, SET(direction, 2, invalid_value)},
    {CLASSIC_BSR, ALWAYS, SET(block_dim, 0, invalid_size)},
    {CLASSIC_BSR, ALWAYS, SET(block_dim, -1, invalid_size)},
    {CSRSM | BSRSM, ALWAYS, SET(columns, -1, invalid_size)},
    {CSRSM, SIZE, SET(solve_policy, 1, invalid_value)},
    {CSRSM, SIZE | ANALYSIS, NULLED(alpha, invalid_pointer)},
    {CSRSM, SIZE | ANALYSIS, NULLED(y, invalid_pointer)},
    {CSRSM, ALWAYS, SET(ldy, ROWS - 1, invalid_size)},
    {BSRSM, COMPUTE, SET(ldx, (ROWS * BLOCK_DIM) - 1, invalid_size)},
    {BSRSM, COMPUTE, SET(ldy, (ROWS * BLOCK_DIM) - 1, invalid_size)},

    {GENERIC, ALWAYS, NULLED(matrix, invalid_pointer)},
    {GENERIC, ALWAYS, SET(stage_offset, 4, invalid_value)},
    {GENERIC, ALWAYS, SET(stage_offset, -3, invalid_value)},
    {GENERIC & SOLVES, ALWAYS, NULLED(x_descr, invalid_pointer)},
    {GENERIC & SOLVES, ALWAYS, NULLED(y_descr, invalid_pointer)},
    {GENERIC & FACTORIZATIONS, ALWAYS, NULLED(factors, invalid_pointer)},
    {GENERIC, COMPUTE, NULLED(buffer, invalid_pointer)},
    {STAGED, ALWAYS, NULLED(staged, invalid_pointer)},
    {SPSV | SPSM, ALWAYS, NULLED(alpha, invalid_pointer)},
    {SPSV | SPSM, ALWAYS, SET(algorithm, 1, invalid_value)},
    {SPSV | SPSM, ALWAYS, SET(compute_type, 0, invalid_value)},
    {SPSV | SPSM, ALWAYS, SET(compute_type, rocsparse_datatype_i32_r, not_implemented)},
};

static void expect_refusal(const arguments *good, step which, const fault *f)
{
    arguments bad = *good;
    if (f->pointer) {
        memset((char *)&bad + f->offset, 0, sizeof(void *));
    } else {
        memcpy((char *)&bad + f->offset, &f->value, sizeof f->value);
    }
    describe_case("%c%s, step %d, %s = %d", type_letter(bad.type), routine_name(bad.routine), which,
                  f->name, f->value);
    EXPECT_STATUS(call_step(&bad, which), f->status);
}

static void expect_type_refused(job *j, step which, int type, int storage, rocsparse_status status)
{
    const arguments *a = &j->arguments;
    if (a->routine & CLASSIC) {
        EXPECT_SUCCESS(rocsparse_set_mat_type(a->descr, type));
        EXPECT_SUCCESS(rocsparse_set_mat_storage_mode(a->descr, storage));
    } else {
        set_attribute(a->matrix, rocsparse_spmat_matrix_type, type);
        set_attribute(a->matrix, rocsparse_spmat_storage_mode, storage);
    }
    describe_case("%s, step %d, type %d, storage %d", routine_name(a->routine), which, type,
                  storage);
    EXPECT_STATUS(job_call(j, which), status);
}

// Ends with the good call.
static void try_faults(job *j, step which)
{
    size_t size = 0;
    arguments *a = &j->arguments;
    a->size = &size;
    a->buffer = j->compute_buffer.device;
    a->buffer_bytes = j->compute_buffer.bytes;
    for (const fault *f = faults; f < faults + COUNT_OF(faults); ++f) {
        if ((f->routines & a->routine) && (f->steps & 1 << which)) {
            expect_refusal(a, which, f);
        }
    }
    const int general = rocsparse_matrix_type_general;
    const int sorted = rocsparse_storage_mode_sorted;
    const rocsparse_status refused = rocsparse_status_not_implemented;
    expect_type_refused(j, which, rocsparse_matrix_type_symmetric, sorted, refused);
    expect_type_refused(j, which, rocsparse_matrix_type_hermitian, sorted, refused);
    if (a->routine & FACTORIZATIONS) {
        expect_type_refused(j, which, rocsparse_matrix_type_triangular, sorted, refused);
    }
    expect_type_refused(j, which, general, rocsparse_storage_mode_unsorted,
                        rocsparse_status_requires_sorted_storage);
    expect_nothing_computed(j);
    expect_type_refused(j, which, general, sorted, rocsparse_status_success);
    a->size = NULL;
}

static job *small_job(options o)
{
    o.block_dim = BLOCK_DIM;
    o.columns = COLUMNS;
    const pattern a = shape_pattern(SHAPE_CHAIN, ROWS);
    job *j = job_create(&o, &a);
    job_prepare(j);
    job_write(j);
    job_configure(j);
    return j;
}

static void each_bad_argument(void **state)
{
    options o = options_for(state);
    for (o.type = 0; o.type < TYPE_COUNT; ++o.type) {
        job *j = small_job(o);
        for (step which = STEP_ANALYSIS_SIZE; which <= STEP_COMPUTE; ++which) {
            try_faults(j, which);
        }
        job_check(j);
    }
}

static void a_transposed_leading_dimension_counts_columns(void **state)
{
    options o = options_for(state);
    o.operation_x = OP_TRANSPOSE;
    job *j = small_job(o);
    job_analyse(j);
    j->arguments.ldy = COLUMNS - 1;
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_size);
    j->arguments.ldy = COLUMNS;
    j->arguments.ldx = o.routine == BSRSM ? COLUMNS - 1 : COLUMNS;
    EXPECT_STATUS(job_call(j, STEP_COMPUTE),
                  o.routine == BSRSM ? rocsparse_status_invalid_size : rocsparse_status_success);
}

static void no_columns_is_a_quick_return(void **state)
{
    job *j = small_job(options_for(state));
    size_t size = 1;
    j->arguments.size = &size;
    j->arguments.columns = 0;
    for (step which = STEP_COMPUTE_SIZE; which <= STEP_COMPUTE; ++which) {
        EXPECT_SUCCESS(job_call(j, which));
    }
    EXPECT_EQUAL(size, 0);
    expect_nothing_computed(j);
}

static void expect_info_calls(const arguments *a, rocsparse_status status)
{
    int position = 0;
    double number = 1;
    EXPECT_STATUS(call_zero_pivot(a, &position), status);
    EXPECT_STATUS(call_clear(a), status);
    if (a->routine & WITH_TOLERANCE) {
        EXPECT_STATUS(call_singular_pivot(a, &position), status);
        EXPECT_STATUS(call_set_tolerance(a, 1), status);
        EXPECT_STATUS(call_get_tolerance(a, &number), status);
    }
    if (a->routine & WITH_BOOST) {
        EXPECT_STATUS(call_boost(a, false, 1, &number, &number), status);
    }
}

static void bad_arguments_of_the_info_calls(void **state)
{
    const arguments *good = &small_job(options_for(state))->arguments;
    arguments bad = *good;
    bad.handle = NULL;
    expect_info_calls(&bad, rocsparse_status_invalid_handle);
    bad = *good;
    bad.info = NULL;
    expect_info_calls(&bad, rocsparse_status_invalid_pointer);
    EXPECT_STATUS(call_zero_pivot(good, NULL), rocsparse_status_invalid_pointer);
    if (good->routine == CSRSV) {
        EXPECT_STATUS(rocsparse_csrsv_clear(good->handle, NULL, good->info),
                      rocsparse_status_invalid_pointer);
    }
}

static void the_tolerance_starts_at_zero_and_cannot_be_negative(void **state)
{
    const arguments *a = &small_job(options_for(state))->arguments;
    double tolerance = -1;
    EXPECT_SUCCESS(call_get_tolerance(a, &tolerance));
    EXPECT(tolerance == 0);
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(a->handle, rocsparse_pointer_mode_device));
    EXPECT_SUCCESS(call_set_tolerance(a, 0.25));
    EXPECT_STATUS(call_set_tolerance(a, -0.5), rocsparse_status_invalid_value);
    EXPECT_SUCCESS(call_get_tolerance(a, &tolerance));
    EXPECT(tolerance == 0.25);
    EXPECT_STATUS(call_get_tolerance(a, NULL), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(call_singular_pivot(a, NULL), rocsparse_status_invalid_pointer);
}

static void a_refused_boost_is_switched_off(void **state)
{
    options o = options_for(state);
    o.boost = BOOST_ON;
    for (int missing = 0; missing < 2; ++missing) {
        job *j = small_job(o);
        job_analyse(j);
        EXPECT_STATUS(call_boost(&j->arguments, false, 1, missing ? j->kept.boost_tolerance : NULL,
                                 missing ? NULL : j->kept.boost_value),
                      rocsparse_status_invalid_pointer);
        j->options.boost = BOOST_OFF;
        j->boost_tolerance = 1;
        j->boost_value = 2;
        job_plant_pivot(j, 0, 1, 0);
        job_write(j);
        job_launch(j);
        job_check(j);
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, each_bad_argument),
    FOR_EACH(CSRSM | BSRSM, a_transposed_leading_dimension_counts_columns),
    FOR_EACH(CSRSM | BSRSM, no_columns_is_a_quick_return),
    FOR_EACH(CLASSIC, bad_arguments_of_the_info_calls),
    FOR_EACH(CSRILU0 | CSRIC0, the_tolerance_starts_at_zero_and_cannot_be_negative),
    FOR_EACH(CSRILU0 | BSRILU0, a_refused_boost_is_switched_off),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
