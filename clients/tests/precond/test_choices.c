// What `auto` chooses: the kind, the fill and the ordering.
#include "precond/support/expectations.h"
#include "support/environment.h"
#include "support/shapes.h"

// x^H M^-1 y is the conjugate of y^H M^-1 x, to the rounding of the sums alone.
static void expect_hermitian(const subject *m)
{
    const int n = m->a.n;
    const number *x = random_vector(m->a.type, 2 * (size_t)n);
    const number *z = solved(m, (request){.count = 2}, x);
    number one_way = 0;
    number other_way = 0;
    double size = 0;
    for (int i = 0; i < n; ++i) {
        one_way += conjl(x[i]) * z[n + i];
        other_way += x[n + i] * conjl(z[i]);
        size += magnitude(z[i]);
    }
    expect_near("x^H M^-1 y", 0, one_way, other_way, 10 * type_roundoff(m->a.type) * size);
}

static void a_hermitian_matrix_gets_a_hermitian_preconditioner(void **state)
{
    (void)state;
    enum { POSITIVE, NEGATIVE, INDEFINITE };
    static const char *const options[] = {"fill=0", "ordering=colour storage=compact",
                                          "merge=on fill=1"};
    int sign = 0;
    int option = 0;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &option, COUNT_OF(options));
    cross(&s, &dim, 2);
    cross(&s, &sign, 3);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(SHAPE_LOCAL, by_size(12, 40));
        dense a = dense_random(type, dim + 1, HERMITIAN, &blocks);
        for (int i = 0; i < a.n; ++i) {
            AT(&a, i, i) *= sign == NEGATIVE || (sign == INDEFINITE && i % 2 == 0) ? -1 : 1;
        }
        subject m = created(&a, (form){0}, options[option]);
        EXPECT_TEXT(info_of(&m)->kind, sign == POSITIVE ? "ic" : "ildlt");
        expect_hermitian(&m);
        m.tolerance += info_of(&m)->compact ? COMPACT_TOLERANCE : 0;
        expect_textbook(&m, (recipe){.fill = option == 2});
    }
}

static void compact_storage_keeps_a_definite_matrix_of_blocks_hermitian(void **state)
{
    (void)state;
    const pattern mesh = shape_pattern(SHAPE_MESH, 9);
    const dense a = dense_random(TYPE_D, 2, HERMITIAN, &mesh);
    const subject m = created(&a, (form){0}, "storage=compact fill=0");
    expect_hermitian(&m);
}

static const char *kind_for(const dense *a)
{
    const subject m = created(a, (form){0}, "ordering=natural");
    return info_of(&m)->kind;
}

static void only_rounding_may_part_an_entry_from_its_mirror_image(void **state)
{
    (void)state;
    for (int type = 0; type < TYPE_COUNT; ++type) {
        dense a = dense_mesh(type, 3, (stencil){1, 1, 1, 1});
        dense_set(&a, 4, 5, -1 - (2 * type_roundoff(type_real(type))));
        dense_set(&a, 0, 8, 0); // which has no mirror image
        EXPECT_TEXT(kind_for(&a), "ic");
        dense_set(&a, 0, 8, 1e-3);
        EXPECT_TEXT(kind_for(&a), "ilu");
        dense_set(&a, 0, 8, 0);
        dense_set(&a, 4, 4, 4 + (1e-3 * I));
        EXPECT_TEXT(kind_for(&a), type_is_complex(type) ? "ilu" : "ic");
    }
}

static void an_update_must_stay_as_hermitian_as_auto_found_it(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 3, (stencil){1, 1, 1, 1});
    subject m = created(&a, (form){.base = 1}, "ordering=colour storage=full");
    const factor_pair factors = expect_textbook(&m, (recipe){0});
    dense skewed = dense_scaled(&a, 2);
    dense_set(&skewed, 4, 5, -1);
    EXPECT_REFUSAL(try_update(&m, &skewed), "row [56] is no longer Hermitian*kind=ilu");
    expect_solve(&m, &factors, (request){0});
}

static void a_ring_gets_complete_factors(void **state)
{
    (void)state;
    pattern_builder builder = {.rows = 12};
    for (int k = 0; k < 3 * builder.rows; ++k) {
        pattern_add(&builder, k / 3, ((k / 3) + (k % 3) + builder.rows - 1) % builder.rows);
    }
    const pattern ring = pattern_finish(&builder, "ring");
    int symmetry = GENERAL;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &symmetry, 2);
    cross(&s, &dim, 2);
    cross_if_large(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = dense_random(type, dim + 1, symmetry, &ring);
        const dense next = dense_random(type, dim + 1, symmetry, &ring);
        subject m = created(&a, (form){0}, "");
        EXPECT_EQUAL(info_of(&m)->fill, INT32_MAX);
        EXPECT_TEXT(info_of(&m)->summary, "*(complete), *");
        EXPECT_DONE(try_update(&m, &next));
        expect_natural_apply(&m, (recipe){.fill = INT32_MAX});
    }
    const dense a = dense_random(TYPE_D, 1, GENERAL, &ring);
    static const char *const incomplete[] = {"fill=0", "ordering=natural", "shift=0.1",
                                             "boost=1e-4"};
    for (int k = 0; k < COUNT_OF(incomplete); ++k) {
        const subject m = created(&a, (form){0}, incomplete[k]);
        EXPECT_EQUAL(info_of(&m)->fill, 0);
    }
}

#ifdef BATON_BACKEND_CPU

static void a_cpu_keeps_the_callers_order(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 20, (stencil){1, 1, 1, 1});
    const subject m = created(&a, (form){0}, "");
    EXPECT_TEXT(info_of(&m)->ordering, "natural");
}

#else

enum { SIDE = 16 };

// Levels then weigh as they do on a mesh of a million rows, where merging them does not pay.
static void weigh_as_if_large(void)
{
    set_costs("architecture sm_90\n iteration 1e6\n packed_step 1e5\n packed_term 500\n"
              "merged_term 1000\n step 4e4");
}

static void a_large_isotropic_mesh_is_coloured(void **state)
{
    (void)state;
    weigh_as_if_large();
    const dense a = dense_mesh(TYPE_D, SIDE, (stencil){1, 1, 1, 1});
    const subject m = created(&a, (form){0}, "storage=full merge=off");
    EXPECT_TEXT(info_of(&m)->ordering, "c*");
    EXPECT(info_of(&m)->levels <= 2 * SIDE);
    expect_textbook(&m, (recipe){0});
}

static void expect_order_kept(const dense *a, const char *options, const char *reason)
{
    const subject m = created(a, (form){0}, options);
    EXPECT_TEXT(info_of(&m)->ordering, "natural");
    EXPECT_TEXT(info_of(&m)->reason, reason);
    expect_natural_apply(&m, (recipe){.fill = info_of(&m)->fill});
}

static void convection_and_layers_keep_their_order(void **state)
{
    (void)state;
    weigh_as_if_large();
    const dense convective = dense_mesh(TYPE_D, SIDE, (stencil){1000, 1, 1000, 1});
    const dense layered = dense_mesh(TYPE_D, SIDE, (stencil){1000, 1000, 1, 1});
    expect_order_kept(&convective, "merge=off", "*would harm*");
    expect_order_kept(&layered, "merge=off", "*would harm*");
}

static void fill_and_matching_keep_the_order(void **state)
{
    (void)state;
    weigh_as_if_large();
    const dense a = dense_mesh(TYPE_D, SIDE / 2, (stencil){1, 1, 1, 1});
    expect_order_kept(&a, "fill=1", "fill *");
    expect_order_kept(&a, "matching=on fill=0", "*would harm*");
}

static void a_matched_matrix_is_coloured_only_for_a_large_gain(void **state)
{
    (void)state;
    set_costs("architecture sm_90\n iteration 0\n slice_level 1e6");
    dense a = dense_mesh(TYPE_D, SIDE, (stencil){1, 1, 1, 1});
    for (int i = 0; i < a.n; ++i) {
        dense_set(&a, i, i, 1000);
    }
    const subject m = created(&a, (form){0}, "matching=on fill=0 merge=off");
    EXPECT_TEXT(info_of(&m)->ordering, "colour");
    expect_textbook(&m, (recipe){0});
}

#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_hermitian_matrix_gets_a_hermitian_preconditioner),
    cmocka_unit_test(compact_storage_keeps_a_definite_matrix_of_blocks_hermitian),
    cmocka_unit_test(only_rounding_may_part_an_entry_from_its_mirror_image),
    cmocka_unit_test(an_update_must_stay_as_hermitian_as_auto_found_it),
    cmocka_unit_test(a_ring_gets_complete_factors),
#ifdef BATON_BACKEND_CPU
    cmocka_unit_test(a_cpu_keeps_the_callers_order),
#else
    cmocka_unit_test(a_large_isotropic_mesh_is_coloured),
    cmocka_unit_test(convection_and_layers_keep_their_order),
    cmocka_unit_test(fill_and_matching_keep_the_order),
    cmocka_unit_test(a_matched_matrix_is_coloured_only_for_a_large_gain),
#endif
};
TEST_GROUP("choices", GROUP_PLAIN, tests)
