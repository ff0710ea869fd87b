// Each part and operation of each kind of factors, before and after an update.
#include "precond/support/expectations.h"
#include "support/device.h"
#include "support/shapes.h"

static const struct {
    const char *options;
    int dim;
    int symmetry;
    int sign;
    bool shuffles_equations;
} problems[] = {
    {"ordering=colour", 1, GENERAL, 1, false},         {"ordering=rcm", 1, HERMITIAN, 1, false},
    {"ordering=natural", 2, HERMITIAN, 1, false},      {"ordering=colour", 2, HERMITIAN, -1, false},
    {"ordering=rcm matching=on", 1, GENERAL, 1, true}, {"ordering=colour", 3, GENERAL, 1, true},
};

static dense matrix_of(int problem, int type, const pattern *blocks, int rotation)
{
    const int dim = problems[problem].dim;
    const dense plain = dense_random(type, dim, problems[problem].symmetry, blocks);
    dense a = dense_scaled(&plain, problems[problem].sign);
    if (!problems[problem].shuffles_equations) {
        return a;
    }
    int *rows = identity_permutation(a.n);
    for (int i = 0; i < a.n; ++i) {
        rows[i] = dim > 1 ? i - (i % dim) + ((i + rotation) % dim) : (i + 1) % a.n;
        dense_set(&a, i, i, 1000 * AT(&a, i, i));
    }
    return dense_permuted(&a, rows, NULL);
}

static void expect_every_solve(const subject *m, int turn)
{
    const factor_pair factors = expect_textbook(m, (recipe){0});
    for (int k = 0; k < 9; ++k) {
        expect_solve(m, &factors,
                     (request){.part = k / 3,
                               .operation = k % 3,
                               .count = 1 + (k / 2 % 2),
                               .in_place = (k + turn) % 2,
                               .r_padding = 1});
    }
}

static void each_part_and_operation(void **state)
{
    (void)state;
    int problem = 0;
    int type = 0;
    int merges = 0;
    sweep s = {0};
    cross(&s, &problem, COUNT_OF(problems));
    cross_if_large(&s, &merges, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(SHAPE_LOCAL, by_size(6, 40));
        const dense a = matrix_of(problem, type, &blocks, 1);
        subject m = created(
            &a, (form){0},
            text_of("%s storage=full merge=%s", problems[problem].options, merges ? "on" : "off"));
        expect_every_solve(&m, 0);
        const dense next = matrix_of(problem, type, &blocks, 2);
        EXPECT_DONE(try_update(&m, &next));
        expect_every_solve(&m, 1);
    }
}

static void a_count_of_zero_only_prepares(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 3, (stencil){2, 1, 2, 1});
    const subject m = created(&a, (form){0}, "ordering=natural");
    const size_t bytes = info_of(&m)->bytes;
    EXPECT_DONE(baton_precond_solve(m.precond, BATON_UPPER_PART, BATON_TRANSPOSE, 0, NULL, 0, NULL,
                                    0, NULL));
    const size_t prepared_bytes = info_of(&m)->bytes;
    EXPECT(prepared_bytes > bytes);
    const factor_pair factors = natural_factors(&m, (recipe){0});
    expect_solve(&m, &factors, (request){.part = BATON_UPPER_PART, .operation = BATON_TRANSPOSE});
    EXPECT_EQUAL(info_of(&m)->bytes, prepared_bytes);
}

static void operations_with_one_result_share_a_plan(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 3, (stencil){1, 1, 1, 1});
    const subject m = created(&a, (form){0}, "ordering=natural");
    const factor_pair factors = natural_factors(&m, (recipe){0});
    const size_t bytes = info_of(&m)->bytes;
    expect_solve(&m, &factors, (request){.operation = BATON_TRANSPOSE});
    expect_solve(&m, &factors, (request){.operation = BATON_CONJUGATE_TRANSPOSE});
    EXPECT_EQUAL(info_of(&m)->bytes, bytes);
}

static void the_vectors_of_r_and_z_may_alternate(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 3, (stencil){2, 1, 2, 1});
    const subject m = created(&a, (form){0}, "ordering=natural");
    const factor_pair factors = natural_factors(&m, (recipe){0});
    const size_t n = a.n;
    const number *before = random_vector(TYPE_D, 4 * n);
    double *both = device_numbers(TYPE_D, before, 4 * n);
    EXPECT_DONE(baton_precond_solve(m.precond, BATON_BOTH_PARTS, BATON_AS_IS, 2, both + n, 2 * a.n,
                                    both, 2 * a.n, NULL));
    const number *after = download_numbers(TYPE_D, both, 4 * n);
    for (size_t first = 0; first < 4 * n; first += 2 * n) {
        expect_close("z", after + first,
                     textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, before + first + n), n,
                     m.tolerance);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_part_and_operation),
    cmocka_unit_test(a_count_of_zero_only_prepares),
    cmocka_unit_test(operations_with_one_result_share_a_plan),
    cmocka_unit_test(the_vectors_of_r_and_z_may_alternate),
};
TEST_GROUP("solves", GROUP_PLAIN, tests)
