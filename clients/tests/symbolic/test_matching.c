#include "symbolic/patterns.h"

#include <float.h>
#include <math.h>

typedef struct {
    bt_host_pattern pattern;
    double *sizes;
    int32_t *row_for_column;
    double *row_scales;
    double *column_scales;
    int32_t unmatched_row;
} problem;

typedef enum { ALL_EQUAL, FEW_VALUES, NARROW_RANGE, WIDE_RANGE, SPREADS } spread;

static problem problem_on(bt_host_pattern pattern, spread kind)
{
    const int32_t n = pattern.rows;
    const problem p = {pattern,         NEW(double, pattern.starts[n]),
                       NEW(int32_t, n), NEW(double, n),
                       NEW(double, n),  0};
    for (int32_t e = 0; e < pattern.starts[n]; e++) {
        const double uniform = (1 + random_below(1 << 30)) * 0x1p-30;
        const double choices[] = {1, ceil(3 * uniform), uniform, exp2(60 * uniform - 30)};
        p.sizes[e] = choices[kind];
    }
    return p;
}

static void scale_diagonal(const problem *p, double factor)
{
    for (int32_t row = 0; row < p->pattern.rows; row++) {
        p->sizes[position_of(p->pattern, row, row)] *= factor;
    }
}

static double size_at(const problem *p, int32_t row, int32_t column)
{
    const int32_t e = position_of(p->pattern, row, column);
    return e >= 0 ? p->sizes[e] : 0;
}

static void match(problem *p)
{
    SUCCEEDS(bt_match_rows(&test_arena, &p->pattern, p->sizes, p->row_for_column, p->row_scales,
                           p->column_scales, &p->unmatched_row));
    assert_permutation(p->row_for_column, p->pattern.rows);
}

// Scaling multiplies all matchings' products alike, so scales like these prove this one the best.
static void check_certificate(const problem *p)
{
    assert_int_equal(p->unmatched_row, -1);
    int32_t matched = 0;
    for (int32_t row = 0; row < p->pattern.rows; row++) {
        for (int32_t e = p->pattern.starts[row]; e < p->pattern.starts[row + 1]; e++) {
            const int32_t column = p->pattern.columns[e];
            const double scaled = p->row_scales[row] * p->sizes[e] * p->column_scales[column];
            assert_true(scaled >= 0 && scaled < 1 + 1e-10);
            matched += p->row_for_column[column] == row && scaled > 1 - 1e-10;
        }
    }
    assert_int_equal(matched, p->pattern.rows);
}

static void check_no_scaling(const problem *p)
{
    for (int32_t k = 0; k < p->pattern.rows; k++) {
        assert_true(p->row_scales[k] == 1 && p->column_scales[k] == 1);
    }
}

typedef struct {
    int32_t nonzeros; // on the diagonal
    double product;
} merit;

// The most of each that any placing of the unused rows at `column` and beyond reaches.
static merit try_all(const problem *p, int32_t column, unsigned used_rows)
{
    merit best = {0, column == p->pattern.rows};
    for (int32_t row = 0; row < p->pattern.rows; row++) {
        if ((used_rows >> row & 1U) == 0) {
            const double size = size_at(p, row, column);
            const merit rest = try_all(p, column + 1, used_rows | 1U << row);
            const int32_t nonzeros = rest.nonzeros + (size > 0);
            best.nonzeros = nonzeros > best.nonzeros ? nonzeros : best.nonzeros;
            best.product = fmax(best.product, size * rest.product);
        }
    }
    return best;
}

// Also checks which row is reported.
static merit merit_of_result(const problem *p)
{
    merit found = {0, 1};
    int32_t first_unmatched = -1;
    for (int32_t column = 0; column < p->pattern.rows; column++) {
        const int32_t row = p->row_for_column[column];
        const double size = size_at(p, row, column);
        found.nonzeros += size > 0;
        found.product *= size;
        if (size == 0 && (first_unmatched < 0 || row < first_unmatched)) {
            first_unmatched = row;
        }
    }
    assert_int_equal(p->unmatched_row, first_unmatched);
    return found;
}

static void small_matchings_are_the_best_of_all(void **state)
{
    (void)state;
    int singular = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const int32_t n = random_below(8);
        problem p = problem_on(random_pattern(n, random_below(n * n + 1)), trial % SPREADS);
        for (int32_t e = 0; e < p.pattern.starts[n]; e++) {
            p.sizes[e] *= random_below(4) > 0;
        }
        match(&p);
        const merit best = try_all(&p, 0, 0);
        const merit found = merit_of_result(&p);
        assert_int_equal(found.nonzeros, best.nonzeros);
        assert_true(found.product >= best.product * (1 - 1e-9));
        (best.nonzeros == n ? check_certificate : check_no_scaling)(&p);
        singular += best.nonzeros < n;
    }
    assert_in_range(singular, 500, 3500);
}

static void large_matchings_come_with_their_proof(void **state)
{
    (void)state;
    const bt_host_pattern patterns[] = {random_pattern(20000, 80000), shuffled(mesh(150, 150)),
                                        mesh(10000, 1), star(200000, 0), star(200000, 199999)};
    for (size_t k = 0; k < sizeof patterns / sizeof *patterns; k++) {
        for (spread kind = 0; kind < SPREADS; kind++) {
            problem p = problem_on(patterns[k], kind);
            scale_diagonal(&p, 0.25);
            match(&p);
            check_certificate(&p);
        }
    }
}

// The textbook's search for a path, without weights.
static bool find_place(const problem *p, int32_t row, int32_t *owners, bool *is_seen)
{
    for (int32_t e = p->pattern.starts[row]; e < p->pattern.starts[row + 1]; e++) {
        const int32_t column = p->pattern.columns[e];
        if (p->sizes[e] > 0 && !is_seen[column]) {
            is_seen[column] = true;
            if (owners[column] == 0 || find_place(p, owners[column] - 1, owners, is_seen)) {
                owners[column] = row + 1;
                return true;
            }
        }
    }
    return false;
}

static void singular_matrices_get_the_largest_matching(void **state)
{
    (void)state;
    enum { ROWS = 2000 };
    for (spread kind = 0; kind < SPREADS; kind++) {
        problem p = problem_on(random_pattern(ROWS, 4 * ROWS), kind);
        scale_diagonal(&p, 0);
        match(&p);
        int32_t *owners = NEW(int32_t, ROWS); // rows, from 1
        int32_t rank = 0;
        for (int32_t row = 0; row < ROWS; row++) {
            rank += find_place(&p, row, owners, NEW(bool, ROWS));
        }
        assert_true(rank < ROWS);
        assert_int_equal(merit_of_result(&p).nonzeros, rank);
    }
}

static void many_rows_that_want_one_column_fail(void **state)
{
    (void)state;
    problem p = problem_on(star(300000, 0), NARROW_RANGE);
    scale_diagonal(&p, 0);
    match(&p);
    assert_int_equal(merit_of_result(&p).nonzeros, 2);
}

static void rows_do_not_move_for_a_tie(void **state)
{
    (void)state;
    problem p = problem_on(random_pattern(300, 3000), ALL_EQUAL);
    match(&p);
    for (int32_t column = 0; column < 300; column++) {
        assert_int_equal(p.row_for_column[column], column);
    }
}

static void scales_beyond_the_range_of_double_are_left_out(void **state)
{
    (void)state;
    // Each row needs a scale 16 times its neighbour's.
    problem fits = problem_on(lower_triangle(mesh(500, 1)), ALL_EQUAL);
    scale_diagonal(&fits, 1.0 / 16);
    match(&fits);
    check_certificate(&fits);

    problem too_long = problem_on(lower_triangle(mesh(520, 1)), ALL_EQUAL);
    scale_diagonal(&too_long, 1.0 / 16);
    match(&too_long);
    assert_int_equal(merit_of_result(&too_long).nonzeros, 520);
    check_no_scaling(&too_long);
}

static void extreme_sizes_are_matched(void **state)
{
    (void)state;
    const double cases[][4] = {
        {NAN, DBL_TRUE_MIN, DBL_TRUE_MIN, 1}, {1, INFINITY, 1, 1}, {DBL_MAX, DBL_MAX, DBL_MIN, 0}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        problem p = problem_on(mesh(2, 1), ALL_EQUAL);
        for (int e = 0; e < 4; e++) {
            p.sizes[e] = cases[k][e];
        }
        match(&p);
        assert_int_equal(p.unmatched_row, -1);
        assert_int_equal(p.row_for_column[0], 1);
        for (int i = 0; i < 2; i++) {
            assert_true(isnormal(p.row_scales[i]) && isnormal(p.column_scales[i]));
        }
    }
}

int run_matching_tests(void)
{
    const struct CMUnitTest tests[] = {
        TEST(small_matchings_are_the_best_of_all),
        TEST(large_matchings_come_with_their_proof),
        TEST(singular_matrices_get_the_largest_matching),
        TEST(many_rows_that_want_one_column_fail),
        TEST(rows_do_not_move_for_a_tie),
        TEST(scales_beyond_the_range_of_double_are_left_out),
        TEST(extreme_sizes_are_matched),
    };
    return cmocka_run_group_tests_name("matching", tests, NULL, NULL);
}
