// How the generic routines treat their operands' descriptors.
#include "support/job.h"
#include "support/shapes.h"

static job *small_job(options o, int rows)
{
    const pattern a = shape_pattern(SHAPE_CHAIN, rows);
    return job_create(&o, &a);
}

// A matrix of the same pattern and another batch count, once the first has been destroyed.
static void an_analysis_serves_other_operands_and_outlives_its_matrix(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_HOLES, by_size(9, 200));
    sweep s = {0};
    cross(&s, &o.reuse, 2);
    mix_few_turns(&s, &o);
    while (sweep_next(&s)) {
        options other = o;
        other.batch = o.batch == 1 ? 5 : 1;
        other.columns = o.columns + 1;
        job *j = job_create(&other, &a);
        job_prepare(j);

        const size_t scope = scope_open();
        job *first = analysed_job(&o, &a);
        void *unused = j->arguments.staged;
        j->arguments.staged = first->arguments.staged;
        first->arguments.staged = unused;
        scope_close(scope);
        job_run(j);
    }
}

static void routines_share_one_matrix_descriptor(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_RANDOM, by_size(9, 200));
    int lender = 0;
    sweep s = {0};
    cross_values(&s, &lender, (const int[]){SPILU0, SPIC0, SPILDLT0, SPTRSV, SPSM}, 5);
    hold(&s, &o.reuse, true);
    hold(&s, &o.triangular, false);
    mix(&s, &o.format, FORMAT_BSR + 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = job_create(&o, &a);
        const size_t scope = scope_open();
        options theirs = o;
        theirs.routine = lender;
        theirs.upper = random_below(2);
        theirs.batch = j->a.values.instances;
        job *first = job_create(&theirs, &a);
        first->arguments.matrix = first->arguments.factors = j->arguments.matrix;
        job_analyse(first);
        scope_close(scope);
        job_analyse(j);
        job_run(j);
    }
}

static void a_shared_factorization_lets_a_lower_solve_skip_its_analysis(void **state)
{
    (void)state;
    options o = {.type = TYPE_D};
    const pattern a = shape_pattern(SHAPE_RANDOM, by_size(9, 200));
    options theirs = o;
    theirs.reuse = true;
    sweep s = {0};
    cross_values(&s, &o.routine, (const int[]){SPSV, SPSM}, 2);
    cross_values(&s, &theirs.routine, (const int[]){SPILU0, SPIC0, SPILDLT0}, 3);
    while (sweep_next(&s)) {
        job *j = job_create(&o, &a);
        job *first = job_create(&theirs, &a);
        first->arguments.matrix = first->arguments.factors = j->arguments.matrix;
        job_analyse(first);
        job_prepare(j);
        job_run(j);
    }
}

// The two patterns have the same sizes, so only the setter can tell.
static void new_pointers_are_analysed_again(void **state)
{
    options o = options_for(state);
    o.reuse = true;
    const pattern before = band_pattern(6, 1, 2);
    const pattern after = band_pattern(6, 2, 1);
    const job *first = analysed_job(&o, &before);
    job *j = job_create(&o, &after);
    j->arguments.matrix = j->arguments.factors = first->arguments.matrix;
    EXPECT_SUCCESS(rocsparse_csr_set_pointers(j->arguments.matrix, j->a.major.device,
                                              j->a.minor.device, j->a.values.device));
    job_analyse(j);
    job_run(j);
}

// Each of the job's descriptors in turn is replaced by the other job's.
static void expect_mixtures_refused(job *j, const job *other, rocsparse_status status)
{
    const arguments good = j->arguments;
    for (int k = 0; k < (good.routine & SOLVES ? 3 : 1); ++k) {
        if (k == 0) {
            j->arguments.matrix = j->arguments.factors = other->arguments.matrix;
        } else if (k == 1) {
            j->arguments.x_descr = other->arguments.x_descr;
        } else {
            j->arguments.y_descr = other->arguments.y_descr;
        }
        EXPECT_STATUS(job_call(j, STEP_COMPUTE), status);
        j->arguments = good;
    }
    expect_nothing_computed(j);
}

static job *ready_job(options o, int rows)
{
    job *j = small_job(o, rows);
    job_analyse(j);
    job_write(j);
    job_configure(j);
    return j;
}

static void operands_must_agree_in_type_and_size(void **state)
{
    const options o = options_for(state);
    options single = o;
    single.type = TYPE_S;
    job *j = ready_job(o, 5);
    expect_mixtures_refused(j, small_job(single, 5), rocsparse_status_not_implemented);
    expect_mixtures_refused(j, small_job(o, 4), rocsparse_status_invalid_size);
    job_run(j);
}

static void the_matrix_must_be_square(void **state)
{
    job *j = small_job(options_for(state), 5);
    job_prepare(j);
    arguments *a = &j->arguments;
    EXPECT_SUCCESS(rocsparse_create_csr_descr(&a->matrix, 5, 6, a->entries, j->a.major.device,
                                              j->a.minor.device, a->values, rocsparse_indextype_i32,
                                              rocsparse_indextype_i32, 0, a->compute_type));
    defer(release_sparse, a->matrix);
    a->factors = a->matrix;
    EXPECT_STATUS(job_call(j, STEP_ANALYSIS), rocsparse_status_invalid_size);
}

static void factorizations_work_in_place_on_rows(void **state)
{
    options o = options_for(state);
    job *j = ready_job(o, 5);
    j->arguments.factors = small_job(o, 5)->arguments.matrix;
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_not_implemented);
    for (o.format = FORMAT_CSC; o.format < FORMAT_COUNT; ++o.format) {
        j->arguments.matrix = j->arguments.factors = small_job(o, 5)->arguments.matrix;
        job_new_descriptor(j, INPUT_COUNT);
        EXPECT_STATUS(job_call(j, STEP_ANALYSIS), rocsparse_status_not_implemented);
    }
}

static void a_batch_without_a_stride_is_factorized_once(void **state)
{
    options o = options_for(state);
    o.batch = 3;
    o.share = SHARE_VALUES;
    job *j = small_job(o, 5);
    EXPECT_SUCCESS(rocsparse_csr_set_strided_batch(j->arguments.matrix, o.batch, 0, 0));
    job_analyse(j);
    job_plant_pivot(j, 0, 3, 0);
    job_run(j);
}

static void batch_counts_must_agree_and_outputs_not_overlap(void **state)
{
    options o = options_for(state);
    o.batch = 3;
    job *j = ready_job(o, 5);
    const arguments *a = &j->arguments;
    if (o.routine & SOLVES) {
        options fewer = o;
        fewer.batch = 2;
        j->arguments.x_descr = small_job(fewer, 5)->arguments.x_descr;
        EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_not_implemented);
        j = ready_job(o, 5);
        a = &j->arguments;
        EXPECT_SUCCESS(o.routine & MANY_COLUMNS
                           ? rocsparse_spmat_set_strided_batch(a->matrix, 2)
                           : rocsparse_dnvec_set_strided_batch(a->y_descr, o.batch, 4));
    } else {
        EXPECT_SUCCESS(rocsparse_csr_set_strided_batch(a->matrix, o.batch, 0, a->entries - 1));
    }
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_not_implemented);
    expect_nothing_computed(j);
}

static void a_solution_cannot_overwrite_its_right_side_in_another_layout(void **state)
{
    options o = options_for(state);
    o.columns = 5;
    o.in_place = true;
    job *j = ready_job(o, 5);
    dense_operand transposed = j->y;
    transposed.by_rows = true;
    j->arguments.y_descr = dense_descriptor(&j->options, &transposed, false);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_not_implemented);
    expect_nothing_computed(j);
}

static const routine_test tests[] = {
    FOR_EACH(STAGED, an_analysis_serves_other_operands_and_outlives_its_matrix),
    FOR_EACH(GENERIC, routines_share_one_matrix_descriptor),
    FOR_EACH(GENERIC, new_pointers_are_analysed_again),
    FOR_EACH(GENERIC, operands_must_agree_in_type_and_size),
    FOR_EACH(GENERIC, the_matrix_must_be_square),
    FOR_EACH(SPILU0 | SPIC0 | SPILDLT0, factorizations_work_in_place_on_rows),
    FOR_EACH(SPILU0 | SPIC0 | SPILDLT0, a_batch_without_a_stride_is_factorized_once),
    FOR_EACH(GENERIC, batch_counts_must_agree_and_outputs_not_overlap),
    FOR_EACH(SPSM | SPTRSM, a_solution_cannot_overwrite_its_right_side_in_another_layout),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)

// Apart, since the overlay runs the solves' groups, and does not take the factorizations.
static const struct CMUnitTest sharing_tests[] = {
    cmocka_unit_test(a_shared_factorization_lets_a_lower_solve_skip_its_analysis)};
TEST_GROUP("generic-sharing", GROUP_PLAIN, sharing_tests)
