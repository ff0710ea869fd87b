// Every way to hand over a matrix gives the same preconditioner.
#include "precond/support/expectations.h"
#include "support/shapes.h"

static void each_type_and_form(void **state)
{
    (void)state;
    static const int dims[] = {1, 2, 3, 5};
    int type = 0;
    int dim = 1;
    form f = {0};
    sweep s = {.all_pairs = by_size(false, true)};
    cross_values(&s, &dim, dims, COUNT_OF(dims));
    cross(&s, &f.by_columns, 2);
    cross(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(SHAPE_LOCAL, by_size(20, 120) / dim);
        const dense a = dense_random(type, dim, GENERAL, &blocks);
        subject m = created(&a, f, "ordering=natural");
        EXPECT_TEXT(info_of(&m)->kind, "ilu");
        expect_natural_apply(&m, (recipe){0});
        const dense next = dense_random(type, dim, GENERAL, &blocks);
        EXPECT_DONE(try_update(&m, &next));
        expect_natural_apply(&m, (recipe){0});
    }
}

static void large_blocks(void **state)
{
    (void)state;
    static const int dims[] = {9, 17, 33, 70};
    int dim = 1;
    int symmetry = GENERAL;
    form f = {0};
    sweep s = {0};
    cross_values(&s, &dim, dims, by_size(2, COUNT_OF(dims)));
    cross(&s, &symmetry, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(SHAPE_MESH, by_size(2, 4));
        const dense a = dense_random(TYPE_D, dim, symmetry, &blocks);
        const subject m = created(&a, f, "ordering=natural");
        expect_natural_apply(&m, (recipe){0});
    }
}

static void one_stored_triangle(void **state)
{
    (void)state;
    static const int halves[] = {BATON_HERMITIAN_LOWER, BATON_HERMITIAN_UPPER,
                                 BATON_SYMMETRIC_LOWER, BATON_SYMMETRIC_UPPER};
    static const int dims[] = {1, 3};
    static const char *const options[] = {"ordering=natural", "kind=ilu ordering=colour",
                                          "matching=on fill=0", "ordering=rcm fill=1"};
    int type = 0;
    int dim = 1;
    int option = 0;
    form f = {0};
    sweep s = {.all_pairs = by_size(false, true)};
    cross_values(&s, &f.stored, halves, COUNT_OF(halves));
    cross_values(&s, &dim, dims, COUNT_OF(dims));
    cross(&s, &option, COUNT_OF(options));
    cross_if_large(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const bool hermitian = f.stored <= BATON_HERMITIAN_UPPER || !type_is_complex(type);
        const pattern blocks = shape_pattern(SHAPE_LOCAL, by_size(15, 60) / dim);
        const dense a = dense_random(type, dim, hermitian ? HERMITIAN : SYMMETRIC, &blocks);
        subject m = created(&a, f, options[option]);
        EXPECT_TEXT(info_of(&m)->kind, hermitian && (option == 0 || option == 3) ? "ic" : "ilu");
        const dense next = dense_scaled(&a, 3);
        EXPECT_DONE(try_update(&m, &next));
        expect_textbook(&m, (recipe){.fill = option == 3});
    }
}

static void a_complex_symmetric_matrix_is_not_conjugated(void **state)
{
    (void)state;
    if (TYPE_COUNT == 1) {
        skip_test("this build has no complex types");
    }
    const pattern mesh = shape_pattern(SHAPE_MESH, 9);
    for (int dim = 1; dim <= 2; ++dim) {
        // With a real diagonal, only the conjugation tells it from a Hermitian one.
        dense a = dense_random(TYPE_Z, dim, SYMMETRIC, &mesh);
        for (int i = 0; i < a.n; ++i) {
            dense_set(&a, i, i, cabsl(AT(&a, i, i)));
        }
        const form f = {.stored = dim == 1 ? BATON_SYMMETRIC_UPPER : BATON_SYMMETRIC_LOWER};
        subject m = created(&a, f, "ordering=natural");
        EXPECT_TEXT(info_of(&m)->kind, "ilu");
        expect_natural_apply(&m, (recipe){0});
        EXPECT_REFUSAL(try_create(&m, &a, f, "kind=ic"), "*complex symmetric; try kind=ilu");
        EXPECT_REFUSAL(try_create(&m, &a, f, "kind=ildlt"), "*complex symmetric; try kind=ilu");
    }
}

static void the_hermitian_kinds_read_the_lower_triangle_of_a_whole_matrix(void **state)
{
    (void)state;
    int dim = 0;
    int takes_ic = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &dim, 2);
    cross(&s, &takes_ic, 2);
    cross(&s, &f.by_columns, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern mesh = shape_pattern(SHAPE_MESH, 9);
        const dense a = dense_random(TYPE_COUNT - 1, dim + 1, HERMITIAN, &mesh);
        dense spoilt = dense_scaled(&a, 1);
        for (int k = 0; k < a.n * a.n; ++k) {
            spoilt.values[k] = k % a.n > k / a.n ? NAN : a.values[k];
        }
        subject m = created(&spoilt, f, takes_ic ? "kind=ic fill=0" : "kind=ildlt fill=0");
        m.a = a;
        expect_textbook(&m, (recipe){0});
    }
}

// Elimination gives each of them a pivot.
static void missing_diagonals_are_zeros(void **state)
{
    (void)state;
    int dim = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &dim, 2);
    cross(&s, &f.by_columns, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        pattern_builder builder = {.rows = 9};
        for (int i = 0; i < builder.rows; ++i) {
            pattern_add(&builder, i, i - 1);
            pattern_add(&builder, i, i % 4 == 0 && i > 0 ? -1 : i);
            pattern_add(&builder, i, i + 1);
        }
        const pattern chain = pattern_finish(&builder, "chain with holes");
        const dense a = dense_random(TYPE_D, dim + 1, GENERAL, &chain);
        subject m = created(&a, f, "ordering=natural matching=off shift=0");
        m.tolerance = 1e-10;
        expect_natural_apply(&m, (recipe){0});
    }
}

static void the_callers_own_ordering(void **state)
{
    (void)state;
    int dim = 0;
    int symmetry = GENERAL;
    int matches = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &dim, 2);
    cross(&s, &matches, 2);
    cross(&s, &symmetry, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern mesh = shape_pattern(SHAPE_MESH, by_size(9, 49));
        const dense a = dense_random(TYPE_D, dim + 1, symmetry, &mesh);
        f.ordering = random_permutation(mesh.rows);
        const subject m = created(&a, f, matches ? "matching=on" : "");
        EXPECT_TEXT(info_of(&m)->ordering, "given");
        const factor_pair factors = expect_textbook(&m, (recipe){0});
        for (int k = 0; k < a.n; ++k) {
            EXPECT_EQUAL(factors.columns[k], (f.ordering[k / a.dim] * a.dim) + (k % a.dim));
        }
    }
}

static void one_row_and_a_diagonal(void **state)
{
    (void)state;
    static const char *const options[] = {"", "ordering=colour merge=on", "ordering=rcm fill=2",
                                          "matching=on storage=compact"};
    int rows = 0;
    int option = 0;
    sweep s = {0};
    cross(&s, &option, COUNT_OF(options));
    cross(&s, &rows, 2);
    while (sweep_next(&s)) {
        const pattern diagonal = shape_pattern(SHAPE_DIAGONAL, 1 + (4 * rows));
        const dense a = dense_random(TYPE_D, 1, GENERAL, &diagonal);
        subject m = created(&a, (form){0}, options[option]);
        m.tolerance += info_of(&m)->compact ? COMPACT_TOLERANCE : 0;
        expect_natural_apply(&m, (recipe){0});
    }
}

static void expect_nothing_to_do(baton_precond *precond, const char *kind, const char *ordering)
{
    const baton_precond_info *info = NULL;
    baton_matrix factor;
    EXPECT_DONE(baton_precond_apply(precond, NULL, NULL, NULL));
    EXPECT_DONE(baton_precond_update(precond, NULL, NULL));
    EXPECT_DONE(
        baton_precond_solve(precond, BATON_LOWER_PART, BATON_TRANSPOSE, 3, NULL, 0, NULL, 0, NULL));
    EXPECT_REFUSAL(
        baton_precond_solve(precond, BATON_BOTH_PARTS, BATON_AS_IS, -1, NULL, 0, NULL, 0, NULL),
        "count is negative");
    EXPECT_DONE(baton_precond_get_info(precond, &info, NULL));
    EXPECT(info->rows == 0 && info->entries == 0 && info->levels == 0 && info->bytes == 0);
    EXPECT_TEXT(info->kind, kind);
    EXPECT_TEXT(info->ordering, ordering);
    EXPECT_DONE(baton_precond_get_factor(precond, BATON_LOWER_PART, &factor, NULL));
    EXPECT(factor.rows == 0 && factor.row_starts != NULL && *(const int *)factor.row_starts == 0);
    EXPECT_DONE(baton_precond_destroy(precond));
}

static void an_empty_matrix(void **state)
{
    (void)state;
    const baton_matrix empty = {0};
    baton_precond *precond = NULL;
    EXPECT_REFUSAL(baton_precond_create(&precond, &empty, "kind=lu", NULL), "*'kind'*");
    EXPECT_DONE(baton_precond_create(&precond, &empty, NULL, NULL));
    EXPECT_REFUSAL(baton_precond_update_factors(precond, NULL, NULL, NULL),
                   "*baton_precond_update");
    expect_nothing_to_do(precond, "ilu", "natural");
    EXPECT_DONE(baton_precond_create(&precond, &empty, "kind=ic ordering=rcm", NULL));
    expect_nothing_to_do(precond, "ic", "rcm");
    EXPECT_DONE(
        baton_precond_create_from_factors(&precond, &(baton_factors){.lower = &empty}, "", NULL));
    expect_nothing_to_do(precond, "given", "given");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_type_and_form),
    cmocka_unit_test(large_blocks),
    cmocka_unit_test(one_stored_triangle),
    cmocka_unit_test(a_complex_symmetric_matrix_is_not_conjugated),
    cmocka_unit_test(the_hermitian_kinds_read_the_lower_triangle_of_a_whole_matrix),
    cmocka_unit_test(missing_diagonals_are_zeros),
    cmocka_unit_test(the_callers_own_ordering),
    cmocka_unit_test(one_row_and_a_diagonal),
    cmocka_unit_test(an_empty_matrix),
};
TEST_GROUP("matrices", GROUP_PLAIN, tests)
