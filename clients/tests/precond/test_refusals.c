// Wrong options, arguments, structure and values are refused by name.
#include "precond/support/expectations.h"
#include "support/device.h"
#include "support/environment.h"
#include "support/shapes.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <string.h>

static dense small_mesh(void)
{
    return dense_mesh(TYPE_D, 2, (stencil){2, 1, 2, 1});
}

static baton_matrix plain_matrix(const dense *a)
{
    const encoding e = encode(a, (form){0});
    return matrix_for(&e, a);
}

static int create_and_forget(const baton_matrix *matrix, const char *options)
{
    baton_precond *precond = (baton_precond *)&precond;
    const int code = baton_precond_create(&precond, matrix, options, NULL);
    EXPECT_EQUAL(precond != NULL, code == BATON_SUCCESS);
    EXPECT_DONE(baton_precond_destroy(precond));
    return code;
}

static int adopt_and_forget(const baton_factors *factors, const char *options)
{
    baton_precond *precond = (baton_precond *)&precond;
    const int code = baton_precond_create_from_factors(&precond, factors, options, NULL);
    EXPECT_EQUAL(precond != NULL, code == BATON_SUCCESS);
    EXPECT_DONE(baton_precond_destroy(precond));
    return code;
}

static void wrong_options(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"colour", "*'colour' is not of the form name=value"},
        {"fill = 1", "*'fill' is not of the form*"},
        {"shift=0,5", "*'5' is not of the form*"},
        {"=1", "'' is not an option*"},
        {"fill=1 Kind=ic", "'Kind' is not an option; they are kind, *"},
        {"kin=ic", "'kin' is not an option*"},
        {"kinds=ic", "'kinds' is not an option*"},
        {"kind=", "*'kind' takes auto, ilu, ic or ildlt, not ''"},
        {"kind=given", "*'kind' takes *, not 'given'"},
        {"kind=ic=1", "*'kind' takes *, not 'ic=1'"},
        {"ordering=given", "*'ordering' takes *, not 'given'"},
        {"ordering=cyclic cycle=1", "*'cycle' takes *, not '1'"},
        {"ordering=cyclic cycle=65", "*'cycle' takes *, not '65'"},
        {"cycle=8", "cycle needs ordering=cyclic"},
        {"fill=-1", "*'fill' takes *, not '-1'"},
        {"fill=1.5", "*'fill' takes *, not '1.5'"},
        {"fill=2147483648", "*'fill' takes *"},
        {"fill= 1", "*'fill' takes *, not ''"},
        {"fill=full", "*'fill' takes *"},
        {"matching=1", "*'matching' takes *"},
        {"shift=-1", "*'shift' takes *"},
        {"shift=nan", "*'shift' takes *"},
        {"shift=1e-3x", "*'shift' takes *"},
        {"boost=inf", "*'boost' takes *"},
        {"boost=auto", "*'boost' takes *"},
        {"negative_pivots=on", "*'negative_pivots' takes *"},
        {"storage=float", "*'storage' takes *"},
        {"merge=yes", "*'merge' takes *"},
        {"merge_memory=1GB", "*'merge_memory' takes *"},
        {"kind=ic matching=on", "matching=on *needs kind=ilu"},
        {"matching=on kind=ildlt", "matching=on *needs kind=ilu"},
        {"kind=ic boost=1e-4", "boost needs *"},
    };
    const dense a = small_mesh();
    const baton_matrix matrix = plain_matrix(&a);
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        describe_case("%s", cases[k][0]);
        EXPECT_REFUSAL(create_and_forget(&matrix, cases[k][0]), cases[k][1]);
    }
    char *long_word = memset(host_alloc(5000, 1), 'x', 4999);
    long_word[4000] = '=';
    EXPECT_REFUSAL(create_and_forget(&matrix, long_word), "'xxx*' is not an option*merge_memory");
}

static void finished_factors_take_only_the_options_of_solves(void **state)
{
    (void)state;
    static const char *const names[] = {"kind",     "ordering", "cycle", "fill",
                                        "matching", "shift",    "boost", "negative_pivots"};
    const dense a = small_mesh();
    const baton_matrix matrix = plain_matrix(&a);
    const baton_factors factors = {.lower = &matrix};
    for (int k = 0; k < COUNT_OF(names); ++k) {
        EXPECT_REFUSAL(adopt_and_forget(&factors, text_of("%s=auto", names[k])),
                       text_of("*'%s' does not apply to finished factors", names[k]));
    }
    EXPECT_DONE(adopt_and_forget(&factors, "storage=full merge=off merge_memory=0.5"));
}

static void restore_locale(void *unused)
{
    (void)unused;
    (void)setlocale(LC_NUMERIC, "C");
}

static void options_are_parted_by_blanks_or_commas_and_the_last_counts(void **state)
{
    (void)state;
    const dense a = small_mesh();
    defer(restore_locale, NULL);
    (void)setlocale(LC_NUMERIC, "de_DE.UTF-8"); // where there is one, it has a decimal comma
    const subject m = created(&a, (form){0}, " \tfill=3,ordering=rcm;\r\nshift=0.5  fill=1\n");
    const baton_precond_info *info = info_of(&m);
    EXPECT(info->fill == 1 && info->shift == 0.5);
    EXPECT_TEXT(info->ordering, "rcm");
}

static void a_wrong_setting_in_the_environment(void **state)
{
    (void)state;
    const dense a = small_mesh();
    const baton_matrix matrix = plain_matrix(&a);
    set_environment("BATON_PLAN", "quick");
    EXPECT_REFUSAL(create_and_forget(&matrix, ""), "BATON_PLAN is 'quick'*");
}

// Both as a matrix and as each factor.
#define EXPECT_MEMBER_REFUSED(member, value, cause)                                                \
    do {                                                                                           \
        baton_matrix wrong = right;                                                                \
        wrong.member = value;                                                                      \
        expect_matrix_refused(&right, &wrong, cause);                                              \
    } while (0)

static void expect_matrix_refused(const baton_matrix *right, const baton_matrix *wrong,
                                  const char *cause)
{
    EXPECT_REFUSAL(create_and_forget(wrong, ""), text_of("*matrix*%s", cause));
    EXPECT_REFUSAL(adopt_and_forget(&(baton_factors){.lower = wrong, .upper = right}, ""),
                   text_of("*lower*%s", cause));
    EXPECT_REFUSAL(adopt_and_forget(&(baton_factors){.upper = wrong}, ""),
                   text_of("*upper*%s", cause));
}

static void wrong_members_of_a_matrix(void **state)
{
    (void)state;
    const dense a = small_mesh();
    const baton_matrix right = plain_matrix(&a);
    EXPECT_MEMBER_REFUSED(rows, -1, "rows is negative");
    EXPECT_MEMBER_REFUSED(rows, INT32_MAX, "2^31*");
    EXPECT_MEMBER_REFUSED(rows, INT64_MAX, "2^31*");
    EXPECT_MEMBER_REFUSED(row_starts, NULL, "row_starts is NULL");
    EXPECT_MEMBER_REFUSED(columns, NULL, "columns is NULL");
    EXPECT_MEMBER_REFUSED(values, NULL, "values is NULL");
    EXPECT_MEMBER_REFUSED(type, (baton_type)4, "type is not*");
    EXPECT_MEMBER_REFUSED(type, (baton_type)-1, "type is not*");
    EXPECT_MEMBER_REFUSED(index_bits, 8, "index_bits*");
    EXPECT_MEMBER_REFUSED(base, 2, "base*");
    EXPECT_MEMBER_REFUSED(base, -1, "base*");
    EXPECT_MEMBER_REFUSED(block_size, -1, "block_size*");
    EXPECT_MEMBER_REFUSED(block_size, INT_MAX, "2^31*");
    EXPECT_MEMBER_REFUSED(stored, (baton_stored)5, "stored is not*");
    EXPECT_MEMBER_REFUSED(reserved[0], 1, "reserved is not zero*");
    EXPECT_MEMBER_REFUSED(reserved[COUNT_OF(right.reserved) - 1], 1, "reserved is not zero*");

    baton_matrix wrong = right;
    wrong.permutation = permutation_for((form){0}, identity_permutation(a.n), a.n);
    EXPECT_REFUSAL(create_and_forget(&wrong, "ordering=rcm"), "ordering cannot be chosen*");
    EXPECT_REFUSAL(create_and_forget(NULL, ""), "matrix is NULL");
    EXPECT_REFUSAL(baton_precond_create(NULL, &right, "", NULL), "precond is NULL");
}

static void wrong_members_of_factors(void **state)
{
    (void)state;
    const dense a = small_mesh();
    const baton_matrix right = plain_matrix(&a);
    const void *order = permutation_for((form){0}, identity_permutation(a.n), a.n);
    baton_matrix others[] = {right, right, right, right};
    others[0].rows = 3;
    others[1].type = BATON_FLOAT;
    others[2].stored = BATON_HERMITIAN_LOWER;
    others[3].permutation = order;
    const struct {
        baton_factors factors;
        const char *cause;
    } cases[] = {
        {{.unit_lower = 1}, "*neither a lower nor an upper factor"},
        {{.lower = &right, .upper = &others[0]}, "*differ in size or type"},
        {{.lower = &right, .upper = &others[1]}, "*differ in size or type"},
        {{.lower = &others[2]}, "factors->lower->stored *"},
        {{.upper = &others[3]}, "factors->upper->permutation *"},
        {{.lower = &others[3], .column_permutation = order}, "factors->lower->permutation *"},
        {{.lower = &right, .factorization = (baton_factorization)3}, "factors->factorization *"},
        {{.upper = &right, .factorization = BATON_LLH}, "*no upper factor*"},
        {{.lower = &right, .factorization = BATON_LDLH, .column_permutation = order},
         "*no column permutation"},
        {{.lower = &right, .reserved[7] = 1}, "factors->reserved *"},
    };
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        EXPECT_REFUSAL(adopt_and_forget(&cases[k].factors, ""), cases[k].cause);
    }
    EXPECT_REFUSAL(adopt_and_forget(NULL, ""), "factors is NULL");
    EXPECT_REFUSAL(baton_precond_create_from_factors(NULL, &cases[0].factors, "", NULL),
                   "precond is NULL");
}

static void wrong_arguments_of_solves(void **state)
{
    (void)state;
    const dense a = small_mesh();
    const subject m = created(&a, (form){0}, "ordering=natural");
    double *x = device_alloc(64 * sizeof *x);
    const struct {
        int part;
        int operation;
        int64_t count;
        const double *r;
        int64_t r_stride;
        double *z;
        int64_t z_stride;
        const char *cause;
    } cases[] = {
        {3, 0, 1, x, 4, x, 4, "part *"},
        {-1, 0, 1, x, 4, x, 4, "part *"},
        {0, 3, 1, x, 4, x, 4, "operation *"},
        {0, 0, -1, x, 4, x, 4, "count *"},
        {0, 0, 1, NULL, 4, x, 4, "r is NULL"},
        {0, 0, 1, x, 4, NULL, 4, "z is NULL"},
        {0, 0, 2, x, 3, x + 32, 4, "r_stride *"},
        {0, 0, 2, x, 4, x + 32, -4, "z_stride *"},
        {0, 0, 2, x, INT64_MAX, x + 32, 4, "r_stride *"},
        {0, 0, INT64_MAX, x, 4, x + 32, 4, "r_stride *"},
        {0, 0, 1, x, 0, x + 3, 0, "z overlaps r *"},
        {0, 0, 1, x + 3, 0, x, 0, "z overlaps r *"},
        {0, 0, 2, x, 4, x, 5, "z overlaps r *"},
        {0, 0, 2, x, 8, x + 8, 8, "z overlaps r *"},
        {0, 0, 2, x, 8, x + 5, 8, "z overlaps r *"},
        {0, 0, 2, x + 3, 8, x, 8, "z overlaps r *"},
    };
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        describe_case("case %d", k);
        EXPECT_REFUSAL(baton_precond_solve(m.precond, (baton_part)cases[k].part,
                                           (baton_operation)cases[k].operation, cases[k].count,
                                           cases[k].r, cases[k].r_stride, cases[k].z,
                                           cases[k].z_stride, NULL),
                       cases[k].cause);
    }
    expect_natural_apply(&m, (recipe){0});
}

static void wrong_arguments_of_the_other_calls(void **state)
{
    (void)state;
    const dense a = small_mesh();
    const subject m = created(&a, (form){0}, "ordering=natural");
    const void *values = values_for(&m.encoding, &a);
    const baton_precond_info *info = NULL;
    baton_matrix factor;
    EXPECT_REFUSAL(baton_precond_apply(NULL, values, &factor, NULL), "precond is NULL");
    EXPECT_REFUSAL(baton_precond_update(NULL, values, NULL), "precond is NULL");
    EXPECT_REFUSAL(baton_precond_update(m.precond, NULL, NULL), "*values are NULL");
    EXPECT_REFUSAL(baton_precond_update_factors(NULL, values, values, NULL), "precond is NULL");
    EXPECT_REFUSAL(baton_precond_update_factors(m.precond, values, NULL, NULL),
                   "*needs baton_precond_update");
    EXPECT_REFUSAL(baton_precond_get_info(NULL, &info, NULL), "precond is NULL");
    EXPECT_REFUSAL(baton_precond_get_info(m.precond, NULL, NULL), "info is NULL");
    EXPECT_REFUSAL(baton_precond_get_factor(NULL, BATON_LOWER_PART, &factor, NULL),
                   "precond is NULL");
    EXPECT_REFUSAL(baton_precond_get_factor(m.precond, BATON_LOWER_PART, NULL, NULL),
                   "factor is NULL");
    EXPECT_REFUSAL(baton_precond_get_factor(m.precond, BATON_BOTH_PARTS, &factor, NULL), "part *");
    EXPECT_DONE(baton_precond_destroy(NULL));
    expect_natural_apply(&m, (recipe){0});
}

enum { STARTS, COLUMNS };

// In a chain of four rows, whose starts are 0 2 5 8 10. `line` is the row, or in CSC the column.
static const struct {
    int array;
    int place;
    int64_t value;
    int line;
    const char *fault;
} breakages[] = {
    {STARTS, 0, 1, 0, "does not start at the base*"},
    {STARTS, 0, -1, 0, "does not start at the base*"},
    {STARTS, 2, 1, 1, "ends before it starts"},
    {STARTS, 2, INT32_MAX - 1, 2, "ends before it starts"},
    {STARTS, 4, INT32_MIN, 3, "ends before it starts"},
    {STARTS, 3, INT64_MIN, 2, "ends before it starts"},
    {COLUMNS, 4, 4, 1, "has an index out of range"},
    {COLUMNS, 5, -1, 2, "has an index out of range"},
    {COLUMNS, 9, INT32_MIN, 3, "has an index out of range"},
    {COLUMNS, 9, ((int64_t)1 << 32) + 3, 3, "has an index out of range"},
    {COLUMNS, 0, INT64_MIN, 0, "has an index out of range"},
    {COLUMNS, 3, 0, 1, "repeats an index"},
    {COLUMNS, 7, 1, 2, "repeats an index"},
};

static void broken_structure(void **state)
{
    (void)state;
    int which = 0;
    int dim = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &which, COUNT_OF(breakages));
    cross(&s, &f.by_columns, 2);
    cross(&s, &f.base, 2);
    mix(&s, &dim, 2);
    mix(&s, &f.on_host, 2);
    while (sweep_next(&s)) {
        const int64_t value = breakages[which].value;
        const pattern chain = shape_pattern(SHAPE_CHAIN, 4);
        const dense a = dense_random(TYPE_D, dim + 1, GENERAL, &chain);
        f.wide = value != (int32_t)value || s.steps % 3 == 0;
        const encoding e = encode(&a, f);
        const baton_matrix right = matrix_for(&e, &a);
        const bool in_starts = breakages[which].array == STARTS;
        (in_starts ? e.starts : e.columns)[breakages[which].place] = value;
        baton_matrix wrong = right;
        wrong.row_starts = indices_for(f, e.starts, chain.rows + 1);
        wrong.columns = indices_for(f, e.columns, chain.entries);
        const char *cause = text_of("%s %d %s", f.by_columns ? "column" : "row",
                                    breakages[which].line + f.base, breakages[which].fault);
        describe_case("breakage %d", which);
        EXPECT_REFUSAL(create_and_forget(&wrong, ""), cause);
        // A repeat outside a factor's triangle is ignored, and these lie before the diagonal.
        const baton_factors factors[] = {{.lower = &wrong, .upper = &right},
                                         {.lower = &right, .upper = &wrong}};
        EXPECT_REFUSAL(adopt_and_forget(&factors[f.by_columns], ""),
                       text_of("the %s factor: %s", f.by_columns ? "upper" : "lower", cause));
    }
}

static void counts_too_large_are_refused_before_anything_is_read(void **state)
{
    (void)state;
    static const struct {
        int64_t entries;
        int block_size;
    } cases[] = {{INT32_MAX, 1}, {INT64_MAX, 1}, {1 << 28, 3}, {1, 50000}, {0, 50000}};
    const dense a = small_mesh();
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        baton_matrix matrix = plain_matrix(&a);
        matrix.rows = 1;
        matrix.index_bits = 64;
        matrix.block_size = cases[k].block_size;
        matrix.row_starts = indices_for((form){.wide = 1}, (int64_t[]){0, cases[k].entries}, 2);
        describe_case("case %d", k);
        EXPECT_REFUSAL(create_and_forget(&matrix, ""), "*2^31*");
        EXPECT_REFUSAL(adopt_and_forget(&(baton_factors){.lower = &matrix}, ""), "*2^31*");
    }
}

static void broken_permutations(void **state)
{
    (void)state;
    static const int orders[][4] = {{0, 1, 4, 3}, {0, 1, -1, 3}, {3, 1, 1, 0}};
    int which = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &which, COUNT_OF(orders));
    cross(&s, &f.base, 2);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const dense a = small_mesh();
        const encoding e = encode(&a, f);
        baton_matrix matrix = matrix_for(&e, &a);
        const void *order = permutation_for(f, orders[which], a.n);
        const char *fault = text_of("permutation, %d, is %s", orders[which][2] + f.base,
                                    which == 2 ? "repeated" : "out of range");
        EXPECT_REFUSAL(adopt_and_forget(&(baton_factors){&matrix, .row_permutation = order}, ""),
                       text_of("element %d of the row %s", 2 + f.base, fault));
        EXPECT_REFUSAL(adopt_and_forget(&(baton_factors){&matrix, .column_permutation = order}, ""),
                       text_of("element %d of the column %s", 2 + f.base, fault));
        matrix.permutation = order;
        EXPECT_REFUSAL(create_and_forget(&matrix, ""),
                       text_of("element %d of the %s", 2 + f.base, fault));
    }
}

static void values_that_are_not_finite(void **state)
{
    (void)state;
    int symmetry = GENERAL;
    int column = 0;
    int dim = 0;
    int type = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &symmetry, 2);
    cross(&s, &column, 3);
    cross(&s, &dim, 2);
    mix(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern chain = shape_pattern(SHAPE_CHAIN, 5);
        const dense a = dense_random(type, dim + 1, symmetry, &chain);
        dense bad = dense_scaled(&a, 1);
        AT(&bad, 2 * a.dim, ((1 + column) * a.dim) + dim) = s.steps % 2 == 0 ? NAN : -INFINITY;
        store_nans_as((nan_form){UINT64_MAX, UINT32_MAX, s.steps % 3});
        const char *cause =
            text_of("%srow %d has a value that is not finite", dim > 0 ? "block " : "", 2 + f.base);
        subject m;
        EXPECT_REFUSAL(try_create(&m, &bad, f, ""), cause);
        m = created(&a, f, "ordering=rcm");
        EXPECT_REFUSAL(try_update(&m, &bad), cause);
        expect_natural_apply(&m, (recipe){0}); // a chain's factors are exact from either end
    }
}

static void a_value_of_one_triangle_is_blamed_on_the_row_that_stores_it(void **state)
{
    (void)state;
    static const char *const options[] = {"ordering=natural", "ordering=rcm", "matching=on"};
    int upper = 0;
    int option = 0;
    sweep s = {0};
    cross(&s, &option, COUNT_OF(options));
    cross(&s, &upper, 2);
    while (sweep_next(&s)) {
        const dense a = dense_mesh(TYPE_D, 2, (stencil){1, 1, 1, 1});
        const form f = {.stored = upper ? BATON_HERMITIAN_UPPER : BATON_HERMITIAN_LOWER};
        const char *cause = upper ? "row 1 *not finite" : "row 3 *not finite";
        dense bad = dense_scaled(&a, 1);
        AT(&bad, 1, 3) = AT(&bad, 3, 1) = NAN;
        subject m;
        EXPECT_REFUSAL(try_create(&m, &bad, f, options[option]), cause);
        m = created(&a, f, options[option]);
        EXPECT_REFUSAL(try_update(&m, &bad), cause);
    }
}

static void *fail_otherwise(void *had_no_cause)
{
    *(bool *)had_no_cause = baton_last_error()[0] == '\0';
    (void)baton_precond_create(&(baton_precond *){NULL}, NULL, NULL, NULL);
    return NULL;
}

static void each_thread_has_its_own_last_error(void **state)
{
    (void)state;
    EXPECT_REFUSAL(baton_precond_update(NULL, NULL, NULL), "precond is NULL");
    pthread_t thread;
    bool had_no_cause = false;
    EXPECT(pthread_create(&thread, NULL, fail_otherwise, &had_no_cause) == 0);
    EXPECT(pthread_join(thread, NULL) == 0 && had_no_cause);
    EXPECT_TEXT(baton_last_error(), "precond is NULL");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(wrong_options),
    cmocka_unit_test(finished_factors_take_only_the_options_of_solves),
    cmocka_unit_test(options_are_parted_by_blanks_or_commas_and_the_last_counts),
    cmocka_unit_test(a_wrong_setting_in_the_environment),
    cmocka_unit_test(wrong_members_of_a_matrix),
    cmocka_unit_test(wrong_members_of_factors),
    cmocka_unit_test(wrong_arguments_of_solves),
    cmocka_unit_test(wrong_arguments_of_the_other_calls),
    cmocka_unit_test(broken_structure),
    cmocka_unit_test(counts_too_large_are_refused_before_anything_is_read),
    cmocka_unit_test(broken_permutations),
    cmocka_unit_test(values_that_are_not_finite),
    cmocka_unit_test(a_value_of_one_triangle_is_blamed_on_the_row_that_stores_it),
    cmocka_unit_test(each_thread_has_its_own_last_error),
};
TEST_GROUP("refusals", GROUP_PLAIN, tests)
