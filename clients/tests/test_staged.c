// The staged descriptors: their stages, inputs, outputs and errors.
#include "support/job.h"
#include "support/shapes.h"

#include <string.h>

// Ready for its analysis, with numbers on the device.
static job *prepared_job(options o)
{
    const pattern a = shape_pattern(SHAPE_LOCAL, 6);
    job *j = job_create(&o, &a);
    job_prepare(j);
    job_write(j);
    return j;
}

static void finish(job *j)
{
    EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
    job_run(j);
}

static void the_analysis_runs_first_and_once(void **state)
{
    job *j = prepared_job(options_for(state));
    job_configure(j);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_value);
    expect_nothing_computed(j);
    finish(j);
    EXPECT_STATUS(job_call(j, STEP_ANALYSIS), rocsparse_status_invalid_value);
    job_run(j);
}

static void inputs_have_no_defaults(void **state)
{
    static const struct {
        int routines;
        staged_input input;
        rocsparse_status status;
    } cases[] = {
        {STAGED, INPUT_COMPUTE_TYPE, rocsparse_status_not_implemented},
        {STAGED, INPUT_POLICY, rocsparse_status_invalid_value},
        {SPTRSV | SPTRSM, INPUT_OPERATION, rocsparse_status_invalid_value},
        {SPTRSM, INPUT_OPERATION_X, rocsparse_status_invalid_value},
        {SPTRSV, INPUT_ALGORITHM, rocsparse_status_invalid_value},
        {SPTRSV, INPUT_SCALAR_TYPE, rocsparse_status_invalid_value},
    };
    job *j = prepared_job(options_for(state));
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        if (cases[k].routines & j->options.routine) {
            describe_case("input %d left out", cases[k].input);
            job_new_descriptor(j, cases[k].input);
            EXPECT_STATUS(job_call(j, STEP_ANALYSIS), cases[k].status);
        }
    }
    job_analyse(j);
    if (j->options.routine & SOLVES) {
        EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_pointer); // no alpha
    } else {
        job_launch(j);
        job_check(j);
    }
}

static void boost_needs_both_of_its_numbers(void **state)
{
    options o = options_for(state);
    o.boost = BOOST_ON;
    job *j = prepared_job(o);
    for (staged_input input = INPUT_BOOST_TOLERANCE; input <= INPUT_BOOST_VALUE; ++input) {
        job_analyse(j);
        EXPECT_SUCCESS(call_set_input(&j->arguments, INPUT_BOOST, &(int32_t){1}, 4));
        EXPECT_SUCCESS(call_set_input(&j->arguments, input, j->kept.boost_value, 8));
        EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_pointer);
        expect_nothing_computed(j);
    }
}

static bool is_enum(staged_input input)
{
    return input <= INPUT_MODIFIER && input != INPUT_ALPHA;
}

static void expect_input_checked(const arguments *a, staged_input input)
{
    const size_t bytes = is_enum(input) || input == INPUT_BOOST ? 4 : 8;
    const int32_t data[4] = {99};
    describe_case("%s, input %d", routine_name(a->routine), input);
    if (!takes_input(a->routine, input) || is_enum(input)) {
        EXPECT_STATUS(call_set_input(a, input, data, bytes), rocsparse_status_invalid_value);
    }
    if (!takes_input(a->routine, input)) {
        return;
    }
    EXPECT_STATUS(call_set_input(a, input, NULL, bytes), rocsparse_status_invalid_pointer);
    for (size_t wrong = 0; wrong <= 16; wrong += 16) {
        EXPECT_STATUS(call_set_input(a, input, (const int32_t[4]){0}, wrong),
                      a->routine & SOLVES ? rocsparse_status_invalid_size
                                          : rocsparse_status_invalid_value);
    }
}

static void bad_inputs_are_refused_and_change_nothing(void **state)
{
    job *j = prepared_job(options_for(state));
    for (staged_input input = 0; input < INPUT_COUNT; ++input) {
        expect_input_checked(&j->arguments, input);
    }
    finish(j);
}

static void the_analysis_freezes_its_inputs(void **state)
{
    job *j = prepared_job(options_for(state));
    const arguments *a = &j->arguments;
    finish(j);
    const int values[] = {[INPUT_ALGORITHM] = 0,
                          [INPUT_POLICY] = rocsparse_analysis_policy_reuse,
                          [INPUT_COMPUTE_TYPE] = rocsparse_datatype_f32_r,
                          [INPUT_OPERATION] = rocsparse_operation_transpose,
                          [INPUT_OPERATION_X] = rocsparse_operation_transpose};
    for (int input = 0; input < COUNT_OF(values); ++input) {
        EXPECT_STATUS(call_set_input(a, input, &values[input], 4), rocsparse_status_invalid_value);
    }
    job_run(j);
}

static void alpha_is_converted_from_the_scalar_type(void **state)
{
    options o = options_for(state);
    int scalar_type = 0;
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    cross(&s, &scalar_type, 4); // kernels for double alone read any of them
    cross_if_large(&s, &o.device_scalars, 2);
    while (sweep_next(&s)) {
        job *j = prepared_job(o);
        EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
        j->alpha = random_number(type_is_complex(o.type) ? scalar_type : type_real(scalar_type), 2);
        j->arguments.alpha = scalar_create(scalar_type, o.device_scalars, j->alpha);
        const rocsparse_datatype datatype = type_datatype(scalar_type);
        EXPECT_SUCCESS(call_set_input(&j->arguments, INPUT_SCALAR_TYPE, &datatype, 4));
        job_run(j);
    }
}

static void alpha_is_read_at_each_compute_in_the_mode_of_that_time(void **state)
{
    options o = options_for(state);
    o.device_scalars = true;
    job *j = prepared_job(o);
    EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
    j->options.device_scalars = false;
    job_configure(j);
    j->options.device_scalars = true;
    job_randomize(j);
    job_write(j);
    job_launch(j);
    job_check(j);
}

static void bad_output_requests_are_refused(void **state)
{
    job *j = prepared_job(options_for(state));
    const arguments *a = &j->arguments;
    finish(j);
    int64_t data[2] = {0};
    for (staged_output output = OUTPUT_SINGULARITY; output <= OUTPUT_POSITION; ++output) {
        const size_t bytes = output == OUTPUT_POSITION ? 8 : 4;
        EXPECT_STATUS(call_get_output(a, output, NULL, bytes), rocsparse_status_invalid_pointer);
        EXPECT_STATUS(call_get_output(a, output, data, 0), rocsparse_status_invalid_size);
        EXPECT_STATUS(call_get_output(a, output, data, 12 - bytes), rocsparse_status_invalid_value);
    }
    EXPECT_STATUS(call_get_output(a, OUTPUT_ZERO_PIVOT, data, 4),
                  a->routine & SOLVES ? rocsparse_status_invalid_size
                                      : rocsparse_status_invalid_value);
    EXPECT(data[0] == 0 && data[1] == 0);
}

static void descriptor_calls_need_a_handle_and_a_descriptor(void **state)
{
    const arguments *good = &prepared_job(options_for(state))->arguments;
    int64_t data = 0;
    void *staged = NULL;
    for (int no_handle = 0; no_handle < 2; ++no_handle) {
        const rocsparse_status status =
            no_handle ? rocsparse_status_invalid_handle : rocsparse_status_invalid_pointer;
        arguments bad = *good;
        bad.handle = no_handle ? NULL : good->handle;
        bad.staged = no_handle ? good->staged : NULL;
        EXPECT_STATUS(call_create(&bad, no_handle ? &staged : NULL), status);
        EXPECT_STATUS(call_set_input(&bad, INPUT_ALGORITHM, &data, 4), status);
        EXPECT_STATUS(call_get_output(&bad, OUTPUT_POSITION, &data, 8), status);
        if (no_handle) {
            EXPECT_STATUS(call_destroy(&bad), status);
        }
    }
}

static void solve_descriptors_can_be_made_without_a_handle(void **state)
{
    job *j = prepared_job(options_for(state));
    arguments a = j->arguments;
    const bool vectors = a.routine == SPTRSV;
    void *staged = (void *)&a.staged;
    EXPECT_SUCCESS(vectors ? rocsparse_create_sptrsv_descr(staged)
                           : rocsparse_create_sptrsm_descr(staged));
    EXPECT(a.staged != j->arguments.staged);
    EXPECT_SUCCESS(call_set_input(&a, INPUT_OPERATION, &a.operation, 4));
    EXPECT_SUCCESS(vectors ? rocsparse_destroy_sptrsv_descr(a.staged)
                           : rocsparse_destroy_sptrsm_descr(a.staged));
    EXPECT_SUCCESS(rocsparse_destroy_sptrsm_descr(NULL));
}

static void the_buffer_and_its_size_must_agree(void **state)
{
    job *j = prepared_job(options_for(state));
    job_configure(j);
    const size_t needed = j->compute_buffer.bytes;
    const size_t larger = needed + j->analysis_buffer.bytes + 1;
    void *buffer = device_alloc(larger);
    for (step which = STEP_ANALYSIS; which <= STEP_COMPUTE; ++which) {
        arguments a = j->arguments;
        a.buffer = NULL;
        a.buffer_bytes = larger;
        EXPECT_STATUS(call_step(&a, which), rocsparse_status_invalid_pointer);
        a.buffer = buffer;
        a.buffer_bytes = 0;
        EXPECT_STATUS(call_step(&a, which), rocsparse_status_invalid_size);
        if (which == STEP_COMPUTE) {
            a.buffer_bytes = 1;
            EXPECT_STATUS(call_step(&a, which), rocsparse_status_invalid_size);
        }
        a.buffer_bytes = larger;
        EXPECT_SUCCESS(call_step(&a, which));
    }
    job_check(j);
}

static void a_failure_leaves_an_error_that_names_the_cause(void **state)
{
    job *j = prepared_job(options_for(state));
    rocsparse_error error = NULL;
    arguments a = j->arguments;
    a.error = &error;
    EXPECT_SUCCESS(call_set_input(&a, INPUT_ALGORITHM, &a.algorithm, 4));
    EXPECT(error == NULL);
    a.stage_offset = 7;
    EXPECT_STATUS(call_step(&a, STEP_ANALYSIS), rocsparse_status_invalid_value);
    EXPECT(error != NULL);
    const char *message = rocsparse_error_get_message(error);
    const bool named = strstr(message, routine_name(a.routine)) && strstr(message, "stage");
    EXPECT_SUCCESS(rocsparse_destroy_error(error));
    EXPECT(named);
}

static const routine_test tests[] = {
    FOR_EACH(STAGED, the_analysis_runs_first_and_once),
    FOR_EACH(STAGED, inputs_have_no_defaults),
    FOR_EACH(SPILU0 | SPILDLT0, boost_needs_both_of_its_numbers),
    FOR_EACH(STAGED, bad_inputs_are_refused_and_change_nothing),
    FOR_EACH(STAGED, the_analysis_freezes_its_inputs),
    FOR_EACH(SPTRSV | SPTRSM, alpha_is_converted_from_the_scalar_type),
    FOR_EACH(SPTRSV | SPTRSM, alpha_is_read_at_each_compute_in_the_mode_of_that_time),
    FOR_EACH(STAGED, bad_output_requests_are_refused),
    FOR_EACH(STAGED, descriptor_calls_need_a_handle_and_a_descriptor),
    FOR_EACH(SPTRSV | SPTRSM, solve_descriptors_can_be_made_without_a_handle),
    FOR_EACH(STAGED, the_buffer_and_its_size_must_agree),
    FOR_EACH(STAGED, a_failure_leaves_an_error_that_names_the_cause),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
