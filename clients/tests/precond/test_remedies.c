// Bad pivots: the remedies for them, and the breakdowns that remain.
#include "precond/support/expectations.h"
#include "support/shapes.h"

static dense random_mesh(int type, int dim, int symmetry, int rows)
{
    const pattern mesh = shape_pattern(SHAPE_MESH, rows);
    return dense_random(type, dim, symmetry, &mesh);
}

// Kershaw's matrix is positive definite, and its IC(0) has a negative last pivot. Each block is a
// multiple of the identity.
static dense kershaw(int type, int dim, double diagonal)
{
    dense a = dense_zero(type, 4 * dim, dim);
    for (int i = 0; i < a.n; ++i) {
        const int next = (i + dim) % a.n;
        dense_set(&a, i, i, diagonal);
        dense_set(&a, i, next, next > i ? -2 : 2);
        dense_set(&a, next, i, next > i ? -2 : 2);
    }
    return a;
}

// Its pivots are 1 until `row`, whose own cancels.
static dense cancelling_chain(int type, int rows, int row)
{
    dense a = dense_zero(type, rows, 1);
    for (int i = 0; i < rows; ++i) {
        dense_set(&a, i, i, (i > 0 ? 2 : 0) + (i != row));
        if (i > 0) {
            dense_set(&a, i, i - 1, 1);
            dense_set(&a, i - 1, i, 2);
        }
    }
    return a;
}

static void matching_finds_the_diagonal_of_shuffled_rows(void **state)
{
    (void)state;
    int type = 0;
    int asks = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &asks, 2);
    cross(&s, &type, TYPE_COUNT);
    cross(&s, &f.by_columns, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const int rows = by_size(16, 81);
        const int *shuffle = random_permutation(rows);
        const dense plain[] = {random_mesh(type, 1, GENERAL, rows),
                               random_mesh(type, 1, GENERAL, rows)};
        const dense a = dense_permuted(&plain[0], shuffle, NULL);
        const dense next = dense_permuted(&plain[1], shuffle, NULL);
        subject m = created(&a, f, asks ? "matching=on fill=0" : "fill=0");
        EXPECT(info_of(&m)->matched && info_of(&m)->shift == 0);
        EXPECT_TEXT(info_of(&m)->summary, "ilu(0), rows matched, *");
        EXPECT_DONE(try_update(&m, &next));
        const factor_pair factors = expect_textbook(&m, (recipe){0});
        for (int k = 0; k < rows; ++k) {
            EXPECT_EQUAL(shuffle[factors.rows[k]], k);
        }
    }
}

static void matching_comes_before_a_shift_unless_it_is_off(void **state)
{
    (void)state;
    const dense singular = cancelling_chain(TYPE_D, 2, 1);
    dense longer = cancelling_chain(TYPE_D, 3, 1);
    dense_set(&longer, 2, 1, 8);
    subject m = created(&longer, (form){0}, "ordering=natural");
    EXPECT(info_of(&m)->matched && info_of(&m)->shift == 0);
    expect_textbook(&m, (recipe){0});
    m = created(&longer, (form){0}, "ordering=natural matching=off");
    EXPECT(!info_of(&m)->matched && info_of(&m)->shift > 0);
    m.tolerance = 1e-10;
    expect_natural_apply(&m, (recipe){.shift = info_of(&m)->shift});
    m = created(&singular, (form){0}, "ordering=natural"); // no order of its rows helps
    EXPECT(info_of(&m)->shift > 0);
}

static void a_saddle_point_and_missing_diagonal_blocks_are_matched(void **state)
{
    (void)state;
    for (int dim = 1; dim <= 2; ++dim) {
        dense a = dense_zero(TYPE_D, 2 * dim, dim);
        for (int i = 0; i < dim; ++i) {
            dense_set(&a, i, dim + i, 2);
            dense_set(&a, dim + i, i, 2);
            dense_set(&a, dim + i, dim + i, 1);
        }
        const subject m = created(&a, (form){.stored = BATON_HERMITIAN_UPPER}, "fill=0");
        EXPECT(info_of(&m)->matched);
        EXPECT_TEXT(info_of(&m)->kind, "ilu");
        expect_textbook(&m, (recipe){0});
    }
}

static void a_structurally_singular_matrix_is_named_so(void **state)
{
    (void)state;
    dense a = dense_zero(TYPE_D, 3, 1);
    subject m;
    EXPECT_BREAKDOWN(try_create(&m, &a, (form){0}, ""), "*singular*row ? *");
    dense_set(&a, 0, 0, 4);
    dense_set(&a, 2, 2, 2);
    EXPECT_BREAKDOWN(try_create(&m, &a, (form){.base = 1}, ""), "*singular*row 2 *boost=1e-4*");
    m = created(&a, (form){0}, "boost=1e-4");
    m.tolerance = 1e-5;
    expect_natural_apply(&m, (recipe){.floor = 4e-4});
}

static void expect_least_shift(const subject *m)
{
    const double shift = info_of(m)->shift;
    const int *identity = identity_permutation(m->a.n);
    const factor_pair with_half =
        textbook_factors(&m->a, identity, identity, (recipe){.shift = shift / 2});
    const int last = m->a.n - 1;
    EXPECT(creall(AT(&with_half.upper, last, last) / AT(&m->a, last, last)) < 0);
    expect_natural_apply(m, (recipe){.shift = shift});
}

static void a_shift_is_raised_at_create_and_at_each_update(void **state)
{
    (void)state;
    int dim = 0;
    int negative = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &dim, 2);
    cross(&s, &negative, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense plain[] = {kershaw(type, dim + 1, 3), kershaw(type, dim + 1, 8),
                               kershaw(type, dim + 1, 3.4)};
        dense a[COUNT_OF(plain)];
        for (int k = 0; k < COUNT_OF(plain); ++k) {
            a[k] = dense_scaled(&plain[k], negative ? -1 : 1);
        }
        subject m = created(&a[0], (form){0}, "ordering=natural");
        m.tolerance *= 10;
        EXPECT_TEXT(info_of(&m)->summary, negative ? "ildlt(0), shift 0.*" : "ic(0), shift 0.*");
        expect_least_shift(&m);
        EXPECT_DONE(try_update(&m, &a[1]));
        EXPECT(info_of(&m)->shift == 0);
        expect_natural_apply(&m, (recipe){0});
        EXPECT_DONE(try_update(&m, &a[2]));
        expect_least_shift(&m);
    }
}

static void a_fixed_shift_scales_the_diagonal(void **state)
{
    (void)state;
    int dim = 0;
    int symmetry = GENERAL;
    int type = 0;
    sweep s = {0};
    cross(&s, &symmetry, 2);
    cross(&s, &dim, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = random_mesh(type, dim + 1, symmetry, 9);
        const dense next = random_mesh(type, dim + 1, symmetry, 9);
        subject m = created(&a, (form){0}, "ordering=natural shift=0.25");
        EXPECT_DONE(try_update(&m, &next));
        EXPECT(info_of(&m)->shift == 0.25);
        expect_natural_apply(&m, (recipe){.shift = 0.25});
    }
}

static void a_boost_is_relative_to_the_largest_value(void **state)
{
    (void)state;
    int symmetry = GENERAL;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &symmetry, 2);
    cross(&s, &dim, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const pattern diagonal = shape_pattern(SHAPE_DIAGONAL, 4);
        dense a = dense_random(type, dim + 1, symmetry, &diagonal);
        for (int j = a.n - a.dim; j < a.n; ++j) { // the last pivot, which no other row divides by
            dense_set(&a, a.n - 1, j, 0);
            dense_set(&a, j, a.n - 1, 0);
        }
        dense_set(&a, a.n - 1, a.n - 1, -1e-3);
        dense_set(&a, a.dim, a.dim, 64);
        subject m = created(&a, (form){0},
                            text_of("ordering=natural boost=0.00390625 kind=%s",
                                    symmetry == HERMITIAN ? "auto" : "ilu"));
        EXPECT_TEXT(info_of(&m)->kind, symmetry == HERMITIAN ? "ildlt" : "ilu");
        expect_natural_apply(&m, (recipe){.floor = 0.25});
        const dense next = dense_scaled(&a, 0.125);
        EXPECT_DONE(try_update(&m, &next));
        expect_natural_apply(&m, (recipe){.floor = 0.25 / 8});
    }
}

static void negative_pivots_are_refused_or_mirrored(void **state)
{
    (void)state;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &dim, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = kershaw(type, dim + 1, 3);
        subject m;
        EXPECT_BREAKDOWN(try_create(&m, &a, (form){.base = 1}, "ordering=natural shift=0"),
                         dim > 0 ? "block row 4 has a negative pivot; try shift=auto"
                                 : "row 4 has a negative pivot; try shift=auto");
        m = created(&a, (form){0}, "ordering=natural kind=ic negative_pivots=mirror");
        EXPECT(info_of(&m)->shift == 0);
        expect_textbook(&m, (recipe){.mirrors_pivots = true});
    }
}

static void no_shift_makes_an_indefinite_matrix_definite(void **state)
{
    (void)state;
    dense a = dense_mesh(TYPE_D, 2, (stencil){1, 1, 1, 1});
    dense_set(&a, 2, 2, -4);
    subject m;
    EXPECT_BREAKDOWN(try_create(&m, &a, (form){0}, "kind=ic ordering=colour"),
                     "row 2 has a negative pivot; *not definite*kind=ildlt*");
}

// The zeros put a zero pivot into every rotation but the first.
static dense cells_with_zeros(int type, int dim, int rows)
{
    dense a = random_mesh(type, dim, GENERAL, rows);
    for (int i = 0; i < a.n; ++i) {
        for (int j = i - (i % dim); j < i; ++j) {
            dense_set(&a, i, j, 0);
        }
    }
    return a;
}

static void rotating_the_equations_of_each_cell_changes_nothing(void **state)
{
    (void)state;
    static const int dims[] = {3, 2, 9};
    int dim = 0;
    int type = 0;
    form f = {0};
    sweep s = {0};
    cross_values(&s, &dim, dims, by_size(2, COUNT_OF(dims)));
    cross(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const dense plain = cells_with_zeros(type, dim, by_size(4, 9));
        const int *identity = identity_permutation(plain.n);
        factor_pair factors = textbook_factors(&plain, identity, identity, (recipe){0});
        subject m = {0};
        for (int turn = 1; turn <= 2; ++turn) {
            int *rows = host_alloc(plain.n, sizeof *rows);
            int *places = host_alloc(plain.n, sizeof *places);
            for (int i = 0; i < plain.n; ++i) {
                rows[i] = i - (i % dim) + ((i + (i / dim) + turn) % dim);
                places[rows[i]] = i;
            }
            const dense a = dense_permuted(&plain, rows, NULL);
            EXPECT_DONE(turn == 1 ? try_create(&m, &a, f, "ordering=natural matching=off shift=0")
                                  : try_update(&m, &a));
            factors.rows = places;
            m.tolerance = 1e4 * type_roundoff(type); // a pivot may be a hundredth of the best
            expect_solve(&m, &factors, (request){.in_place = turn - 1});
        }
    }
}

static void a_breakdown_names_the_callers_row_and_an_option(void **state)
{
    (void)state;
    enum { ROWS = 7, BAD = 4 };
    int symmetry = GENERAL;
    int dim = 0;
    int type = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &symmetry, 2);
    cross(&s, &dim, 2);
    cross(&s, &f.base, 2);
    mix(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern chain = shape_pattern(SHAPE_CHAIN, ROWS);
        dense a = dense_random(type, dim + 1, symmetry, &chain);
        for (int j = 0; j < a.n; ++j) {
            AT(&a, (BAD * a.dim) + dim, j) = AT(&a, j, (BAD * a.dim) + dim) = 0;
        }
        f.ordering = random_permutation(ROWS);
        subject m;
        EXPECT_BREAKDOWN(
            try_create(&m, &a, f,
                       symmetry == HERMITIAN ? "kind=ic shift=0" : "matching=off shift=0"),
            text_of("%srow %d has a zero pivot; try shift=auto*", dim > 0 ? "block " : "",
                    BAD + f.base));
    }
}

static void a_matched_row_is_named_as_the_caller_has_it(void **state)
{
    (void)state;
    const dense plain = random_mesh(TYPE_D, 2, GENERAL, 4);
    const dense a = dense_permuted(&plain, (const int[]){6, 7, 0, 1, 2, 3, 4, 5}, NULL);
    subject m = created(&a, (form){.base = 1}, "matching=on shift=0 ordering=natural");
    dense bad = dense_scaled(&a, 1);
    AT(&bad, 2, 0) = 0;
    EXPECT_BREAKDOWN(try_update(&m, &bad), "block row 2 has a zero pivot; try shift=auto*");
}

static void the_earlier_factors_outlast_a_failed_update(void **state)
{
    (void)state;
    int problem = 0;
    int merges = 0;
    sweep s = {0};
    cross(&s, &problem, 2);
    cross(&s, &merges, 2);
    while (sweep_next(&s)) {
        const dense a = problem == 0 ? kershaw(TYPE_D, 1, 8) : cells_with_zeros(TYPE_D, 2, 4);
        dense bad = dense_scaled(&a, 0);
        AT(&bad, 0, 1) = AT(&bad, 1, 0) = 1; // which swaps the equations of a block
        subject m = created(&a, (form){0},
                            text_of("ordering=natural shift=0 merge=%s", merges ? "on" : "off"));
        const factor_pair factors = natural_factors(&m, (recipe){0});
        expect_solve(&m, &factors, (request){.part = BATON_UPPER_PART});
        EXPECT_BREAKDOWN(try_update(&m, &bad), "*zero pivot*");
        expect_solve(&m, &factors, (request){.in_place = 1});
        expect_solve(&m, &factors, (request){.part = BATON_UPPER_PART});

        const baton_precond_info *info = NULL;
        baton_matrix factor;
        EXPECT_BREAKDOWN(baton_precond_get_info(m.precond, &info, NULL), "*zero pivot*");
        EXPECT_EQUAL(info->rows, a.n);
        EXPECT_BREAKDOWN(baton_precond_get_factor(m.precond, BATON_LOWER_PART, &factor, NULL),
                         "*zero pivot*");
        EXPECT_BREAKDOWN(baton_precond_solve(m.precond, BATON_LOWER_PART, BATON_AS_IS, 0, NULL, 0,
                                             NULL, 0, NULL),
                         "*zero pivot*");
        const dense next = dense_scaled(&a, 2);
        EXPECT_DONE(try_update(&m, &next));
        expect_textbook(&m, (recipe){0});
    }
}

static void factors_that_would_give_no_numbers_are_a_breakdown(void **state)
{
    (void)state;
    for (int type = 0; type < TYPE_COUNT; ++type) {
        const bool is_double = type_real(type) == TYPE_D;
        dense a = cancelling_chain(type, 3, -1);
        subject m = created(&a, (form){0}, "ordering=natural matching=off shift=0");
        dense_set(&a, 1, 0, is_double ? 1e200 : 1e25);
        dense_set(&a, 0, 1, is_double ? 1e200 : 1e25);
        EXPECT_BREAKDOWN(try_update(&m, &a), "row 1 overflows*; try *");
        a = cancelling_chain(type, 3, -1);
        dense_set(&a, 2, 1, 0);
        dense_set(&a, 2, 2, is_double ? 1e-310 : 1e-40); // which has no reciprocal
        EXPECT_BREAKDOWN(try_update(&m, &a), "row 2 has a zero pivot; try *");
    }
}

static void a_remedy_leaves_the_last_error_alone(void **state)
{
    (void)state;
    dense a = cancelling_chain(TYPE_D, 3, 1);
    dense_set(&a, 2, 1, 8);
    EXPECT_REFUSAL(baton_precond_apply(NULL, NULL, NULL, NULL), "precond is NULL");
    const char *cause = baton_last_error();
    const subject m = created(&a, (form){0}, "ordering=natural shift=0");
    EXPECT(info_of(&m)->matched);
    EXPECT_TEXT(cause, "precond is NULL");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(matching_finds_the_diagonal_of_shuffled_rows),
    cmocka_unit_test(matching_comes_before_a_shift_unless_it_is_off),
    cmocka_unit_test(a_saddle_point_and_missing_diagonal_blocks_are_matched),
    cmocka_unit_test(a_structurally_singular_matrix_is_named_so),
    cmocka_unit_test(a_shift_is_raised_at_create_and_at_each_update),
    cmocka_unit_test(a_fixed_shift_scales_the_diagonal),
    cmocka_unit_test(a_boost_is_relative_to_the_largest_value),
    cmocka_unit_test(negative_pivots_are_refused_or_mirrored),
    cmocka_unit_test(no_shift_makes_an_indefinite_matrix_definite),
    cmocka_unit_test(rotating_the_equations_of_each_cell_changes_nothing),
    cmocka_unit_test(a_breakdown_names_the_callers_row_and_an_option),
    cmocka_unit_test(a_matched_row_is_named_as_the_caller_has_it),
    cmocka_unit_test(the_earlier_factors_outlast_a_failed_update),
    cmocka_unit_test(factors_that_would_give_no_numbers_are_a_breakdown),
    cmocka_unit_test(a_remedy_leaves_the_last_error_alone),
};
TEST_GROUP("remedies", GROUP_PLAIN, tests)
