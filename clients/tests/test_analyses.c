// What an analysis serves, and how long it lasts.
#include "support/job.h"
#include "support/shapes.h"

#include <baton.h>

static pattern modest(shape kind)
{
    return shape_pattern(kind, by_size(9, 400));
}

// A job whose routine works in another job's info.
static job *guest_of(const job *host, const options *o, const pattern *a)
{
    job *j = job_create(o, a);
    j->arguments.info = host->arguments.info;
    return j;
}

static void expect_no_analysis(job *j)
{
    job_prepare(j);
    job_write(j);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_pointer);
    expect_nothing_computed(j);
}

static void values_and_their_array_may_change(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_LOCAL);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = run_case(&o, &a);
        operand *values = &j->a.values;
        operand_poison(values);
        j->arguments.values = values->device = device_alloc(values->length * type_bytes(o.type));
        if (o.routine & GENERIC) {
            EXPECT_SUCCESS(rocsparse_spmat_set_values(j->arguments.matrix, values->device));
        }
        job_randomize(j);
        job_run(j);
    }
}

static void all_triangles_and_operations_live_side_by_side(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_HOLES);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = job_create(&o, &a);
        for (int k = 0; k < 4; ++k) {
            j->options.upper = k % 2;
            j->options.operation = k / 2;
            job_analyse(j);
        }
        for (int k = 0; k < by_size(6, 12); ++k) {
            j->options.upper = k % 2;
            j->options.operation = k % OP_COUNT;
            j->options.unit = k / 2 % 2;
            job_randomize(j);
            job_run(j);
        }
    }
}

static void one_analysis_serves_any_type_and_column_count(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_RANDOM);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        const job *first = analysed_job(&o, &a);
        options other = o;
        other.type = (o.type + 1 + o.turn % 3) % TYPE_COUNT;
        other.columns = o.columns == 1 ? 9 : 1;
        job *j = guest_of(first, &other, &a);
        job_prepare(j);
        job_run(j);
    }
}

static void force_replaces_the_analysis_of_another_matrix(void **state)
{
    options o = options_for(state);
    const pattern before = modest(SHAPE_HOLES);
    sweep s = {0};
    hold(&s, &o.reuse, false);
    mix_few_turns(&s, &o);
    while (sweep_next(&s)) {
        const pattern after = shape_pattern(SHAPE_RANDOM, before.rows + o.turn * 50);
        job *j = guest_of(analysed_job(&o, &before), &o, &after);
        job_analyse(j);
        job_run(j);
    }
}

// The patterns are unsymmetric, so levels borrowed from the wrong triangle would not fit.
static void reuse_borrows_only_what_fits_and_outlives_the_lender(void **state)
{
    static const int csr[] = {CSRSV, CSRSM, CSRILU0, CSRIC0};
    static const int bsr[] = {BSRSV, BSRSM, BSRILU0, BSRIC0};
    options o = options_for(state);
    int lender = 0;
    int triangle = 0;
    int kind = 0;
    sweep s = {0};
    cross_values(&s, &lender, o.routine & CLASSIC_CSR ? csr : bsr, 4);
    cross_if_large(&s, &triangle, 4);
    mix_values(&s, &kind, (const int[]){SHAPE_HOLES, SHAPE_RANDOM}, 2);
    hold(&s, &o.reuse, true);
    hold(&s, &o.triangular, false);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = modest(kind);
        options theirs = o;
        theirs.routine = lender;
        theirs.upper = triangle % 2;
        theirs.operation = triangle / 2;
        const job *first = analysed_job(&theirs, &a);
        job *j = guest_of(first, &o, &a);
        job_analyse(j);
        if (lender != o.routine) {
            EXPECT_SUCCESS(call_clear(&first->arguments));
        }
        job_run(j);
    }
}

// The two patterns have the same sizes and levels, but not the same count below the diagonal.
static void a_solves_counts_size_no_factorization(void **state)
{
    options o = options_for(state);
    o.reuse = true;
    o.block_dim = 2;
    options theirs = o;
    theirs.routine = o.routine & CLASSIC_CSR ? CSRSV : BSRSV;
    for (int below = 1; below <= 2; ++below) {
        const pattern lent = band_pattern(150, below, 3 - below);
        const pattern own = band_pattern(150, 3 - below, below);
        job *j = guest_of(analysed_job(&theirs, &lent), &o, &own);
        job_analyse(j);
        job_run(j);
    }
}

// Row i needs row i - distance. The last row has its diagonal, or in its place one more need.
static pattern pattern_of_distance(int distance, bool has_last_diagonal)
{
    enum { ROWS = 60, FARTHEST = 20 };
    pattern_builder builder = {.rows = ROWS};
    for (int row = 0; row < ROWS; ++row) {
        pattern_add(&builder, row, row < ROWS - 1 || has_last_diagonal ? row : 0);
        pattern_add(&builder, row, row < FARTHEST ? -1 : row - distance);
    }
    return pattern_finish(&builder, "one need a row");
}

// The solve's three levels would be wrong for the chain, and so would its missing diagonal.
static void a_factorization_borrows_nothing_of_another_pattern(void **state)
{
    options o = options_for(state);
    o.reuse = true;
    o.block_dim = 2;
    options theirs = o;
    theirs.routine = o.routine & CLASSIC_CSR ? CSRSV : BSRSV;
    for (int whole = 0; whole < 2; ++whole) {
        const pattern lent = pattern_of_distance(20, !whole);
        const pattern own = pattern_of_distance(1, whole);
        EXPECT_EQUAL(lent.entries, own.entries);
        job *j = guest_of(analysed_job(&theirs, &lent), &o, &own);
        job_analyse(j);
        job_run(j);
    }
}

static void computing_needs_an_analysis(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_LOCAL);
    job *j = job_create(&o, &a);
    expect_no_analysis(j);
    expect_pivot(j, rocsparse_singularity_none, 0);
    if (o.routine & SOLVES) {
        job_analyse(j);
        j->options.upper = true;
        expect_no_analysis(j);
        j->options.upper = false;
        j->options.operation = OP_TRANSPOSE;
        expect_no_analysis(j);
    }
}

static void clear_drops_every_analysis_and_may_be_repeated(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_HOLES);
    job *j = job_create(&o, &a);
    EXPECT_SUCCESS(call_clear(&j->arguments));
    job_analyse(j);
    j->options.upper = true;
    job_analyse(j);
    for (int upper = 1; upper >= 0; --upper) {
        EXPECT_SUCCESS(call_clear(&j->arguments));
        j->options.upper = upper;
        expect_no_analysis(j);
    }
    expect_pivot(j, rocsparse_singularity_none, 0);
    job_analyse(j);
    job_run(j);
}

static void a_copied_info_outlives_its_source(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_HOLES);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = job_create(&o, &a);
        const size_t scope = scope_open();
        const job *source = analysed_job(&o, &a);
        EXPECT_SUCCESS(rocsparse_copy_mat_info(j->arguments.info, source->arguments.info));
        scope_close(scope);
        job_prepare(j);
        job_run(j);
    }
}

// Clients ask for one of these sizes, and use it for the other two routines.
static void solve_and_factorizations_share_an_info_and_a_buffer(void **state)
{
    options o = options_for(state);
    const pattern a = modest(SHAPE_LOCAL);
    sweep s = {0};
    hold(&s, &o.triangular, false);
    mix_few_turns(&s, &o);
    while (sweep_next(&s)) {
        job *solve = analysed_job(&o, &a);
        for (int k = 0; k < 2; ++k) {
            options other = o;
            other.routine =
                (k == 0 ? ILU0S : IC0S) & (o.routine == CSRSV ? CLASSIC_CSR : CLASSIC_BSR);
            job *factor = guest_of(solve, &other, &a);
            job_analyse(factor);
            EXPECT_EQUAL(factor->compute_buffer.bytes, solve->compute_buffer.bytes);
            factor->compute_buffer = solve->compute_buffer;
            job_plant_pivot(factor, 0, k + 1, 0);
            job_write(solve);
            job_write(factor);
            job_launch(factor);
            job_launch(solve);
            job_check(factor);
            job_check(solve);
        }
    }
}

static void the_solve_query_answers_for_a_factorization(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_CHAIN, 5);
    job *j = analysed_job(&o, &a);
    job_plant_pivot(j, 0, 3, 0);
    job_run(j);
    int position = 0;
    EXPECT_STATUS(rocsparse_csrsv_zero_pivot(test_handle(), NULL, j->arguments.info, &position),
                  rocsparse_status_zero_pivot);
    EXPECT_EQUAL(position, 3);
}

static int level_count(const pattern *a)
{
    int *levels = host_alloc(a->rows, sizeof *levels);
    int count = 0;
    for (int i = 0; i < a->rows; ++i) {
        for (int p = a->row_ptr[i]; p < a->row_ptr[i + 1] && a->columns[p] < i; ++p) {
            levels[i] = levels[a->columns[p]] < levels[i] ? levels[i] : levels[a->columns[p]] + 1;
        }
        count = levels[i] < count ? count : levels[i] + 1;
    }
    return count;
}

static void the_plan_reports_its_levels(void **state)
{
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    cross(&s, &kind, by_size(SHAPE_RANDOM + 1, SHAPE_COUNT));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = modest(kind);
        const job *j = run_case(&o, &a);
        int64_t levels = 0;
        size_t bytes = 0;
        rocsparse_mat_info info = j->arguments.info;
        EXPECT_SUCCESS(
            baton_get_solve_plan(info, j->arguments.operation, o.upper, &levels, &bytes));
        EXPECT_EQUAL(levels, level_count(&a));
        EXPECT(bytes > 0);
        EXPECT_STATUS(baton_get_solve_plan(info, j->arguments.operation, !o.upper, &levels, &bytes),
                      rocsparse_status_invalid_pointer);
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, values_and_their_array_may_change),
    FOR_EACH(SOLVES & ~STAGED, all_triangles_and_operations_live_side_by_side),
    FOR_EACH(CLASSIC, one_analysis_serves_any_type_and_column_count),
    FOR_EACH(CLASSIC, force_replaces_the_analysis_of_another_matrix),
    FOR_EACH(CLASSIC, reuse_borrows_only_what_fits_and_outlives_the_lender),
    FOR_EACH(CLASSIC &FACTORIZATIONS, a_solves_counts_size_no_factorization),
    FOR_EACH(CLASSIC &FACTORIZATIONS, a_factorization_borrows_nothing_of_another_pattern),
    FOR_EACH(ALL_ROUTINES & ~STAGED, computing_needs_an_analysis),
    FOR_EACH(CLASSIC, clear_drops_every_analysis_and_may_be_repeated),
    FOR_EACH(CLASSIC, a_copied_info_outlives_its_source),
    FOR_EACH(CSRSV | BSRSV, solve_and_factorizations_share_an_info_and_a_buffer),
    FOR_EACH(CSRILU0, the_solve_query_answers_for_a_factorization),
    FOR_EACH(CSRSV | BSRSV, the_plan_reports_its_levels),
};

// These are about the host's bookkeeping, which no hand-off or schedule changes.
ROUTINE_TESTS(GROUP_PLAIN, tests)
