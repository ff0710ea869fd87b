// Finished factors, as other libraries give them.
#include "precond/support/expectations.h"
#include "support/shapes.h"

// One triangle, or both in one matrix.
typedef struct {
    const dense *values; // NULL: it is not given
    form form;
    encoding encoding;
} given_factor;

typedef struct {
    given_factor sides[2];
    baton_factors factors; // without its pointers
    const int *rows;
    const int *columns;
} handover;

static int try_adopt(subject *s, handover *h, const char *options)
{
    const given_factor *first = &h->sides[h->sides[0].values == NULL];
    for (given_factor *side = h->sides; side < h->sides + 2; ++side) {
        if (side->values != NULL) {
            side->encoding = encode(side->values, side->form);
        }
    }
    const size_t scope = scope_open();
    baton_matrix matrices[2];
    baton_factors factors = h->factors;
    for (int k = 0; k < 2; ++k) {
        if (h->sides[k].values != NULL) {
            matrices[k] = matrix_for(&h->sides[k].encoding, h->sides[k].values);
            *(k == 0 ? &factors.lower : &factors.upper) = &matrices[k];
        }
    }
    factors.row_permutation = permutation_for(first->form, h->rows, first->values->n);
    factors.column_permutation = permutation_for(first->form, h->columns, first->values->n);
    baton_precond *precond = NULL;
    const int code = baton_precond_create_from_factors(&precond, &factors, options, NULL);
    scope_close(scope);
    *s = subject_of(precond, first->values, &first->encoding);
    return code;
}

static subject adopted(handover *h, const char *options)
{
    subject s;
    EXPECT_DONE(try_adopt(&s, h, options));
    EXPECT_TEXT(info_of(&s)->kind, "given");
    return s;
}

static int try_update_factors(const subject *s, const handover *h, const dense *lower,
                              const dense *upper)
{
    const size_t scope = scope_open();
    const int code = baton_precond_update_factors(
        s->precond, lower != NULL ? values_for(&h->sides[0].encoding, lower) : NULL,
        upper != NULL ? values_for(&h->sides[1].encoding, upper) : NULL, s->stream);
    scope_close(scope);
    return code;
}

static dense identity_like(const dense *a)
{
    const dense zero = dense_zero(a->type, a->n, 1);
    return dense_triangle(&zero, false, false);
}

// Small enough for a unit diagonal to dominate.
static dense random_factors(int type, int dim, const pattern *blocks)
{
    const dense a = dense_random(type, dim, GENERAL, blocks);
    return dense_scaled(&a, 1.0 / (8 * dim));
}

static void one_triangle(void **state)
{
    (void)state;
    int upper = 0;
    int unit = 0;
    int dim = 0;
    int type = 0;
    int operation = 0;
    form f = {0};
    sweep s = {.all_pairs = by_size(false, true)};
    cross(&s, &upper, 2);
    cross(&s, &unit, 2);
    cross(&s, &dim, 3);
    mix(&s, &type, TYPE_COUNT);
    mix(&s, &operation, 3);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(unit ? SHAPE_HOLES : SHAPE_LOCAL, by_size(12, 40));
        dense a = random_factors(type, dim + 1, &blocks);
        handover h = {.factors = {.unit_lower = unit, .unit_upper = unit}};
        h.sides[upper] = (given_factor){.values = &a, .form = f};
        h.rows = s.steps % 2 == 0 ? random_permutation(a.n) : NULL;
        subject m = adopted(&h, "");

        a = random_factors(type, dim + 1, &blocks);
        const int *identity = identity_permutation(a.n);
        factor_pair factors = {identity_like(&a), identity_like(&a),
                               h.rows != NULL ? h.rows : identity, identity};
        *(upper ? &factors.upper : &factors.lower) = dense_triangle(&a, upper, !unit);
        for (int k = 0; k < a.n * a.n; ++k) { // all that is to be ignored
            const int side = upper ? (k % a.n) - (k / a.n) : (k / a.n) - (k % a.n);
            a.values[k] = side < unit ? NAN : a.values[k];
        }
        EXPECT_DONE(try_update(&m, &a));
        expect_solve(&m, &factors, (request){.operation = operation, .in_place = unit});

        const baton_part part = upper ? BATON_UPPER_PART : BATON_LOWER_PART;
        const number *r = random_vector(type, a.n);
        expect_close("z", solved(&m, (request){.part = part}, r),
                     textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, r), a.n, m.tolerance);
        baton_matrix missing;
        EXPECT_REFUSAL(baton_precond_get_factor(m.precond, (baton_part)(3 - part), &missing, NULL),
                       upper ? "*no lower factor" : "*no upper factor");
        EXPECT_REFUSAL(baton_precond_solve(m.precond, (baton_part)(3 - part), BATON_AS_IS, 0, NULL,
                                           0, NULL, 0, NULL),
                       upper ? "*no lower factor" : "*no upper factor");
    }
}

static void a_unit_triangle_may_have_no_entries(void **state)
{
    (void)state;
    const dense nothing = dense_zero(TYPE_D, 5, 1);
    handover h = {.sides[0].values = &nothing, .factors.unit_lower = 1};
    const subject m = adopted(&h, "");
    EXPECT_DONE(baton_precond_update(m.precond, NULL, NULL));
    const number *r = random_vector(TYPE_D, 5);
    expect_close("z", solved(&m, (request){0}, r), r, 5, 0);
}

// Complete factors make M the matrix itself, whatever the conventions of the reference.
static void expect_inverse_of(const subject *m, const dense *a, request q)
{
    const number *r = random_vector(a->type, a->n);
    const number *z = solved(m, q, r);
    number *product = host_alloc(a->n, sizeof *product);
    for (int k = 0; k < a->n * a->n; ++k) {
        const int i = k / a->n;
        const int j = k % a->n;
        const number entry = q.operation == BATON_AS_IS ? AT(a, i, j) : AT(a, j, i);
        product[i] += (q.operation == BATON_CONJUGATE_TRANSPOSE ? conjl(entry) : entry) * z[j];
    }
    expect_close("A z", product, r, a->n, m->tolerance);
}

static void expect_parts(const subject *m, const factor_pair *factors, int turn)
{
    const int *rows = NULL;
    const int *columns = NULL;
    const dense lower = exported_factor(m, BATON_LOWER_PART, &rows);
    const dense upper = exported_factor(m, BATON_UPPER_PART, &columns);
    expect_same_factor("L", &lower, &factors->lower, m->tolerance);
    expect_same_factor("U", &upper, &factors->upper, m->tolerance);
    assert_memory_equal(rows, factors->rows, lower.n * sizeof *rows);
    assert_memory_equal(columns, factors->columns, lower.n * sizeof *columns);
    expect_solve(m, factors, (request){BATON_LOWER_PART, turn % 3, 2, .in_place = turn % 2});
    expect_solve(m, factors, (request){BATON_UPPER_PART, (turn + 1) % 3, .in_place = 1});
}

static void l_and_u_with_both_permutations_as_superlu_gives_them(void **state)
{
    (void)state;
    int operation = 0;
    int type = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &operation, 3);
    cross(&s, &type, TYPE_COUNT);
    hold(&s, &f.by_columns, 1);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern mesh = shape_pattern(SHAPE_MESH, by_size(16, 100));
        handover h = {.factors.unit_lower = 1,
                      .rows = random_permutation(mesh.rows),
                      .columns = random_permutation(mesh.rows)};
        dense a[2];
        factor_pair factors[2];
        for (int k = 0; k < 2; ++k) {
            const dense pivoted = dense_random(type, 1, GENERAL, &mesh);
            a[k] = dense_zero(type, mesh.rows, 1);
            for (int place = 0; place < mesh.rows * mesh.rows; ++place) {
                if (pivoted.stored[place]) {
                    dense_set(&a[k], h.rows[place / mesh.rows], h.columns[place % mesh.rows],
                              pivoted.values[place]);
                }
            }
            factors[k] = textbook_factors(&a[k], h.rows, h.columns, (recipe){.fill = mesh.rows});
        }
        h.sides[0] = (given_factor){.values = &factors[0].lower, .form = f};
        h.sides[1] = (given_factor){.values = &factors[0].upper, .form = {.by_columns = 1}};
        const subject m = adopted(&h, "");
        expect_inverse_of(&m, &a[0], (request){.operation = operation});
        EXPECT_DONE(try_update_factors(&m, &h, &factors[1].lower, &factors[1].upper));
        expect_inverse_of(&m, &a[1], (request){.operation = operation, .in_place = 1});
        expect_parts(&m, &factors[1], s.steps);
    }
}

static void l_and_u_in_one_matrix_of_blocks(void **state)
{
    (void)state;
    const pattern blocks = shape_pattern(SHAPE_LOCAL, 6);
    const dense a = random_factors(TYPE_COUNT - 1, 3, &blocks);
    const given_factor both = {.values = &a, .form.column_major_blocks = 1};
    handover h = {{both, both}, {.unit_upper = 1}, .columns = random_permutation(a.n)};
    const subject m = adopted(&h, "");
    const factor_pair factors = {dense_triangle(&a, false, true), dense_triangle(&a, true, false),
                                 identity_permutation(a.n), h.columns};
    expect_solve(&m, &factors, (request){.count = 3, .in_place = 1, .r_padding = 2});
    expect_parts(&m, &factors, 1);
}

static void hermitian_factors_as_cholmod_gives_them(void **state)
{
    (void)state;
    int has_roots = 0;
    int type = 0;
    form f = {0};
    sweep s = {0};
    cross(&s, &has_roots, 2);
    cross(&s, &f.by_columns, 2);
    cross(&s, &type, TYPE_COUNT);
    mix_form(&s, &f);
    while (sweep_next(&s)) {
        const pattern mesh = shape_pattern(SHAPE_MESH, by_size(9, 64));
        const int *order = random_permutation(mesh.rows);
        dense a = dense_random(type, 1, HERMITIAN, &mesh);
        AT(&a, 3, 3) *= has_roots ? 1 : -1;
        factor_pair factors = textbook_factors(&a, order, order, (recipe){.fill = a.n});
        dense stored = dense_triangle(&factors.lower, false, true);
        double smallest = INFINITY;
        for (int k = 0; k < a.n; ++k) {
            AT(&stored, k, k) = AT(&factors.upper, k, k);
            smallest = fmin(smallest, (double)cabsl(AT(&stored, k, k)));
        }
        if (has_roots) {
            share_pivots(&factors);
            factors.lower = stored = dense_scaled(&factors.lower, -1); // which changes no pivot
            factors.upper = dense_scaled(&factors.upper, -1);
        }
        const dense earlier = dense_scaled(&stored, 0.5);
        handover h = {.sides[0] = {.values = &earlier, .form = f},
                      .factors.factorization = has_roots ? BATON_LLH : BATON_LDLH,
                      .rows = order};
        const subject m = adopted(&h, "");
        EXPECT_DONE(baton_precond_solve(m.precond, BATON_UPPER_PART,
                                        (baton_operation)((s.steps + 1) % 3), 0, NULL, 0, NULL, 0,
                                        NULL));
        EXPECT_DONE(try_update_factors(&m, &h, &stored, NULL));
        expect_inverse_of(&m, &a, (request){.operation = s.steps % 3, .in_place = 1});
        expect_parts(&m, &factors, s.steps);
        expect_near("the smallest pivot", 0, info_of(&m)->smallest_pivot, smallest,
                    1e-5 * smallest);
        EXPECT_EQUAL(info_of(&m)->negative_pivots, !has_roots);
    }
}

static void exported_factors_can_be_given_back(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 4, (stencil){2, 1, 2, 1});
    const subject computed = created(&a, (form){0}, "ordering=colour storage=full");
    const factor_pair factors = expect_textbook(&computed, (recipe){0});
    baton_matrix lower;
    baton_matrix upper;
    EXPECT_DONE(baton_precond_get_factor(computed.precond, BATON_LOWER_PART, &lower, NULL));
    EXPECT_DONE(baton_precond_get_factor(computed.precond, BATON_UPPER_PART, &upper, NULL));
    const baton_factors given = {&lower, &upper, .row_permutation = lower.permutation,
                                 .column_permutation = upper.permutation};
    baton_precond *precond = NULL;
    EXPECT_DONE(baton_precond_create_from_factors(&precond, &given, NULL, NULL));
    const subject m = subject_of(precond, &a, &computed.encoding);
    expect_solve(&m, &factors, (request){0});
}

static void a_fault_names_its_factor_and_its_row_there(void **state)
{
    (void)state;
    const pattern chain = shape_pattern(SHAPE_CHAIN, 4);
    const dense upper = random_factors(TYPE_D, 2, &chain);
    const dense lower = dense_triangle(&upper, false, true);
    handover h = {.sides = {{.values = &lower}, {.values = &upper, .form.base = 1}},
                  .rows = random_permutation(upper.n)};
    subject m = adopted(&h, "");
    dense bad = dense_scaled(&upper, 1);
    AT(&bad, 5, 5) = 0;
    EXPECT_BREAKDOWN(try_update_factors(&m, &h, &bad, &upper),
                     "the lower factor: row 5 has a zero pivot");
    EXPECT_BREAKDOWN(try_update_factors(&m, &h, &lower, &bad),
                     "the upper factor: block row 3 has a zero pivot");
    AT(&bad, 2, 4) = INFINITY;
    EXPECT_REFUSAL(try_update_factors(&m, &h, &lower, &bad),
                   "the upper factor: block row 2 has a value that is not finite");
    const factor_pair factors = {lower, dense_triangle(&upper, true, true), h.rows,
                                 identity_permutation(upper.n)};
    expect_solve(&m, &factors, (request){0});

    EXPECT_REFUSAL(try_update_factors(&m, &h, &lower, NULL), "*NULL");
    EXPECT_REFUSAL(try_update(&m, &lower), "*baton_precond_update_factors");
    h.sides[0].values = &bad;
    EXPECT_BREAKDOWN(try_adopt(&m, &h, ""), "the lower factor: block row 2 has a zero pivot");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(one_triangle),
    cmocka_unit_test(a_unit_triangle_may_have_no_entries),
    cmocka_unit_test(l_and_u_with_both_permutations_as_superlu_gives_them),
    cmocka_unit_test(l_and_u_in_one_matrix_of_blocks),
    cmocka_unit_test(hermitian_factors_as_cholmod_gives_them),
    cmocka_unit_test(exported_factors_can_be_given_back),
    cmocka_unit_test(a_fault_names_its_factor_and_its_row_there),
};
TEST_GROUP("given-factors", GROUP_PLAIN, tests)
