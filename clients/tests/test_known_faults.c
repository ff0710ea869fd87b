// Faults that users have reported against other sparse libraries, with the answers written out.
#include "support/literal.h"
#include "support/shapes.h"

#include <malloc.h>
#include <math.h>

#define L "2 . . | 1 4 . | 3 2 8"

static void sweep_storage(sweep *s, options *o)
{
    cross(s, &o->turn, by_size(1, 4));
    mix_storage(s, o);
}

static void one_descriptor_solves_with_both_operations_and_triangles(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.operation, 2); // the one analysed first
    sweep_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, "2 1 3 | 1 4 2 | 3 2 8");
        j->options.operation = !o.operation;
        job_analyse(j);
        j->options.operation = OP_NONE;
        expect_solution(j, "26 69 259", "13 14 24");
        j->options.operation = OP_TRANSPOSE;
        expect_solution(j, "13 14 24", "1 2 3");
        j->options.upper = true;
        job_analyse(j);
        expect_solution(j, "2 9 31", "1 2 3");
    }
}

// Written as it lies in memory, so that the tests' own layout code is checked too.
static void transposed_and_row_major_right_hand_sides(void **state)
{
    static const char *const inputs[] = {"2 9 31 | 2 1 -5", "2 2 | 9 1 | 31 -5"};
    static const char *const outputs[] = {"1 2 3 | 1 0 -1", "1 1 | 2 0 | 3 -1"};
    options o = options_for(state);
    sweep s = {0};
    hold(&s, &o.columns, 2);
    cross(&s, &o.operation_x, 2);
    cross(&s, &o.x_by_rows, o.routine & GENERIC ? 2 : 1);
    cross(&s, &o.y_by_rows, o.routine & GENERIC ? 2 : 1);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, L);
        number b[6];
        job_write(j);
        upload_numbers(o.type, j->x.values.device, b, set_numbers(b, inputs[j->x.by_rows]));
        job_configure(j);
        job_launch(j);
        EXPECT_HIP(hipDeviceSynchronize());
        expect_numbers(j, download_numbers(o.type, j->y.values.device, 6), outputs[j->y.by_rows]);
    }
}

#ifndef BATON_DOUBLE_ONLY
static void one_conjugated_right_hand_side(void **state)
{
    options o = options_for(state);
    o.operation_x = OP_CONJUGATE;
    for (o.type = TYPE_Z; o.type < TYPE_COUNT; ++o.type) {
        job *j = literal_job(&o, L);
        j->x.values.conjugated = false;
        set_numbers(j->right_sides, "-2i -9i -31i");
        job_write(j);
        job_configure(j);
        job_launch(j);
        expect_numbers(j, download_numbers(o.type, j->y.values.device, 3), "1i 2i 3i");
    }
}
#endif

static void a_matrix_may_be_marked_triangular(void **state)
{
    options o = options_for(state);
    o.triangular = true;
    expect_solution(literal_job(&o, L), "2 9 31", "1 2 3");
}

static void solves_read_the_present_values(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.operation, 2);
    sweep_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, L);
        const char *b = o.operation == OP_NONE ? "2 9 31" : "13 14 24";
        expect_solution(j, b, "1 2 3");
        set_numbers(j->values, "4 | 2 8 | 6 4 16");
        expect_solution(j, b, "0.5 1 1.5");
    }
}

static void odd_diagonals_and_the_other_triangle(void **state)
{
    static const struct {
        const char *values;
        const char *right_side;
        const char *solution;
        rocsparse_singularity pivot;
    } cases[] = {
        {"2 7 7 | 1 4 7 | 3 2 8", "2 9 31", "1 2 3", rocsparse_singularity_none},
        {"2 nan nan | 1 4 nan | 3 2 8", "2 9 31", "1 2 3", rocsparse_singularity_none},
        {"2 7 7 | 1 0 7 | 3 2 8", "2 3 31", "1 2 3", rocsparse_singularity_numeric_exact},
        {"2 7 7 | 1 inf 7 | 3 2 8", "2 9 27", "1 0 3", rocsparse_singularity_none},
    };
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, cases[0].values);
        for (int k = 0; k < COUNT_OF(cases); ++k) {
            set_numbers(j->values, cases[k].values);
            expect_solution(j, cases[k].right_side, cases[k].solution);
            expect_pivot(j, cases[k].pivot, 1);
        }
    }
}

static void pivot_positions_count_from_the_base(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.base, 2);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, "1 . . | . 0 . | . . 1");
        job_run(j);
        expect_pivot(j, rocsparse_singularity_numeric_exact, 1);

        j = literal_job(&o, ". 1 | 1 .");
        expect_pivot(j, rocsparse_singularity_symbolic, 0);
        job_run(j);
    }
}

static void boost_keeps_the_pivots_sign(void **state)
{
    options o = options_for(state);
    int value = 0;
    sweep s = {0};
    hold(&s, &o.boost, BOOST_ON);
    cross_values(&s, &value, (const int[]){2, -2}, 2);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, "1 1 | 1 0.75");
        j->boost_tolerance = 0.5;
        j->boost_value = value;
        expect_numbers(j, job_run(j), "1 1 | 1 -2");
    }
}

static void count_along_a_chain(const options *o, int rows, int runs)
{
    const pattern a = band_pattern(rows, 1, 0);
    job *j = analysed_job(o, &a);
    j->alpha = 1;
    for (int p = 0; p < a.entries; ++p) {
        j->values[p] = p % 2 == 0 ? 1 : -1;
        j->right_sides[p / 2] = 1;
    }
    job_write(j);
    for (int run = 0; run < runs; ++run) {
        operand_poison(&j->y.values);
        job_launch(j);
        const double *y = download(j->y.values.device, rows * sizeof *y);
        for (int i = 0; i < rows; ++i) {
            EXPECT(y[i] == i + 1);
        }
    }
    j->right_sides[10] = NAN;
    const number *y = job_run(j);
    EXPECT(y[9] == 10 && is_nan(y[10]) && is_nan(y[rows - 1]));
}

static void a_long_chain_counts_exactly_in_every_run(void **state)
{
    const options o = options_for(state);
    count_along_a_chain(&o, by_size(600, 500000), 1);
    count_along_a_chain(&o, by_size(70, 3000), by_size(5, 100));
}

// An error passes down this chain undamped, but the arithmetic is exact.
static void long_tridiagonal_factorizations_end(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_CHAIN, by_size(70, 100000));
    job *jobs[2];
    for (int k = 0; k < 2; ++k) {
        o.stream = k + 1;
        jobs[k] = analysed_job(&o, &a);
        for (int p = 0; p < a.entries; ++p) {
            jobs[k]->values[p] = p > 0 && p % 3 == 0 ? 2 : 1;
        }
        job_write(jobs[k]);
    }
    job_launch(jobs[0]);
    job_launch(jobs[1]);
    EXPECT_HIP(hipDeviceSynchronize());
    for (int k = 0; k < 2; ++k) {
        const number *factors = operand_read(&jobs[k]->a.values);
        for (int p = 0; p < a.entries; ++p) {
            expect_near("factors", p, factors[p], 1, 0);
        }
    }
    jobs[0]->values[0] = 0;
    job_run(jobs[0]);
    expect_pivot(jobs[0], rocsparse_singularity_numeric_exact, 0);
}

static void long_rows_and_ten_right_hand_sides(void **state)
{
    options o = options_for(state);
    o.unit = true;
    o.columns = 10;
    const pattern a = band_pattern(by_size(50, 1500), by_size(40, 1000), 0);
    run_case(&o, &a);
}

// Only on cpu can one process's device memory be measured exactly. Elsewhere, capturing a solve in
// a graph shows that it allocates none.
static size_t memory_in_use(void)
{
#if defined(BATON_BACKEND_CPU) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

static void factorize_once_and_solve_many_times(void **state)
{
    const char *matrix = "2 1 . | 4 5 1 | . 6 6";
    options o = options_for(state);
    o.reuse = true;
    job *factor = literal_job(&o, matrix);
    expect_numbers(factor, job_run(factor), "2 1 | 2 3 1 | 2 4");

    o.routine = o.routine == CSRILU0 ? CSRSV : BSRSV;
    o.in_place = true;
    job *solve = literal_job(&o, matrix);
    solve->arguments.info = factor->arguments.info;
    solve->arguments.values = factor->arguments.values;
    for (int upper = 0; upper < 2; ++upper) {
        solve->options.upper = upper;
        job_analyse(solve);
    }
    set_numbers(solve->right_sides, "4 17 30");
    size_t settled = SIZE_MAX; // once the allocator's caches are full
    for (int run = 0; run < by_size(2, 1000); ++run) {
        settled = run == 100 ? memory_in_use() : settled;
        const size_t scope = scope_open();
        job_write(solve);
        for (int upper = 0; upper < 2; ++upper) {
            solve->options.upper = upper;
            solve->options.unit = !upper;
            job_launch(solve);
        }
        expect_numbers(solve, operand_read(&solve->y.values), "1 2 3");
        scope_close(scope);
    }
    EXPECT(memory_in_use() <= settled);
}

static void a_batch_of_matrices_shares_one_right_hand_side(void **state)
{
    options o = options_for(state);
    o.share = SHARE_X;
    o.batch = by_size(4, 70000);
    job *j = literal_job(&o, L);
    set_numbers(j->values, "2 1 4 3 2 8 | 4 2 8 6 4 16 | 2 1 0 3 2 8");
    expect_solution(j, "2 9 31", "1 2 3 | 0.5 1 1.5 | 1 8 1.5");
    pivot_rows *pivots = host_alloc(o.batch, sizeof *pivots);
    for (int b = 0; b < o.batch; ++b) {
        pivots[b] = NO_PIVOTS;
    }
    pivots[2].zero = 1;
    expect_pivots(j, pivots);
}

static void more_instances_than_a_grid_dimension_holds(void **state)
{
    options o = options_for(state);
    o.batch = by_size(70, 70000);
    const pattern a = shape_pattern(SHAPE_CHAIN, 3);
    job *j = analysed_job(&o, &a);
    job_plant_pivot(j, o.batch - 1, 1, 0);
    job_run(j);
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV | SPSV | SPSM, one_descriptor_solves_with_both_operations_and_triangles),
    FOR_EACH(MANY_COLUMNS, transposed_and_row_major_right_hand_sides),
#ifndef BATON_DOUBLE_ONLY
    FOR_EACH(MANY_COLUMNS, one_conjugated_right_hand_side),
#endif
    FOR_EACH(CSRSV | SPSV | SPTRSV, a_matrix_may_be_marked_triangular),
    FOR_EACH(SOLVES, solves_read_the_present_values),
    FOR_EACH(SOLVES, odd_diagonals_and_the_other_triangle),
    FOR_EACH(WITH_PIVOTS, pivot_positions_count_from_the_base),
    FOR_EACH(WITH_BOOST, boost_keeps_the_pivots_sign),
    FOR_EACH(CSRSV, a_long_chain_counts_exactly_in_every_run),
    FOR_EACH(CSRILU0 | CSRIC0, long_tridiagonal_factorizations_end),
    FOR_EACH(CSRSM, long_rows_and_ten_right_hand_sides),
    FOR_EACH(CSRILU0 | BSRILU0, factorize_once_and_solve_many_times),
    FOR_EACH(SPTRSV | SPTRSM, a_batch_of_matrices_shares_one_right_hand_side),
    FOR_EACH(STAGED &FACTORIZATIONS, more_instances_than_a_grid_dimension_holds),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
