// When a GPU's plan merges levels, uses cells or stores compactly, and when it must not.
#include "precond/support/expectations.h"
#include "precond/support/kernels.h"
#include "support/environment.h"
#include "support/shapes.h"

#ifndef BATON_BACKEND_CPU

#define WEIGHTS_GROW "*weights grow"

// Whatever the device and the environment, the planner then has the costs of one GPU.
static void plan_by_default(const char *costs)
{
    set_environment("BATON_PLAN", "auto");
    set_costs(text_of("architecture sm_90\n%s", costs));
}

// Its L has this multiplier under each pivot, and its U is the identity.
static dense bidiagonal(int type, int rows, double multiplier)
{
    dense a = dense_zero(type, rows, 1);
    for (int i = 0; i < rows; ++i) {
        dense_set(&a, i, i, 1);
        if (i > 0) {
            dense_set(&a, i, i - 1, multiplier);
        }
    }
    return a;
}

static void a_long_chain_is_merged_by_default(void **state)
{
    (void)state;
    plan_by_default("");
    const pattern chain = shape_pattern(SHAPE_CHAIN, 200);
    const dense a = dense_random(TYPE_D, 1, GENERAL, &chain);
    const subject m = created(&a, (form){0}, "ordering=natural");
    expect_apply_kernel(&m, "merged slices", NULL);
    const baton_precond_info *info = info_of(&m);
    EXPECT(info->levels == 400 && info->steps <= 16);
    EXPECT_TEXT(info->summary, text_of("* 400 levels merged into %d, *", (int)info->steps));
    expect_natural_apply(&m, (recipe){0});
}

static void unmerged_narrow_levels_get_cells_by_default(void **state)
{
    (void)state;
    plan_by_default("");
    const dense a = dense_mesh(TYPE_D, 14, (stencil){2, 1, 3, 1});
    const subject m = created(&a, (form){0}, "ordering=natural merge=off");
    expect_apply_kernel(&m, "packed cells", NULL);
    expect_natural_apply(&m, (recipe){0});
}

static void only_large_coloured_factors_are_compact_by_default(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 6, (stencil){1, 1, 1, 1});
    plan_by_default("");
    set_environment("BATON_PLAN", "slices");
    subject m = created(&a, (form){0}, "ordering=colour");
    expect_apply_kernel(&m, "packed slices", NULL);
    const size_t full_bytes = info_of(&m)->bytes;
    set_costs("compact_terms 0.001");
    m = created(&a, (form){0}, "ordering=colour");
    expect_apply_kernel(&m, "compact packed slices", NULL);
    EXPECT(info_of(&m)->bytes < full_bytes);
    EXPECT_TEXT(info_of(&m)->summary, "*in compact storage*");
    m = created(&a, (form){0}, "ordering=natural");
    expect_apply_kernel(&m, "packed slices", NULL);
    m = created(&a, (form){0}, "ordering=colour fill=1");
    expect_apply_kernel(&m, "packed slices", NULL);
}

static void compact_storage_has_the_range_of_a_double(void **state)
{
    (void)state;
    const dense mesh = dense_mesh(TYPE_D, 3, (stencil){2, 1, 3, 1});
    const dense tiny = dense_scaled(&mesh, 1e-200);
    const dense huge = dense_scaled(&mesh, 1e200);
    subject m = created_on(kernel_called("apply-compact"), &tiny, "ordering=natural");
    expect_natural_apply(&m, (recipe){0});
    EXPECT_DONE(try_update(&m, &huge));
    expect_natural_apply(&m, (recipe){0});
}

// The last row needs all the others. Its partial sums are the one step more.
static void a_long_row_gets_partial_sums(void **state)
{
    (void)state;
    pattern_builder builder = {.rows = 560};
    for (int i = 0; i < builder.rows; ++i) {
        pattern_add(&builder, i, i);
        pattern_add(&builder, builder.rows - 1, i);
    }
    const pattern last_row_full = pattern_finish(&builder, "last row full");
    const dense a = dense_random(TYPE_D, 1, GENERAL, &last_row_full);
    const subject m = created_on(kernel_called("apply-merged"), &a, "ordering=natural");
    EXPECT_EQUAL(info_of(&m)->steps, 4);
    expect_natural_apply(&m, (recipe){0});
}

static void weights_that_grow_from_the_start_are_never_used(void **state)
{
    (void)state;
    int type = 0;
    sweep s = {0};
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = bidiagonal(type, 40, 3);
        const subject m = created(&a, (form){0}, "ordering=natural merge=on");
        expect_apply_kernel(&m, "packed *", WEIGHTS_GROW);
        EXPECT_EQUAL(info_of(&m)->steps, info_of(&m)->levels);
        expect_natural_apply(&m, (recipe){0});
    }
}

// Substitution finds this solution exactly, and multiplying by the inverse loses all its digits.
static void expect_exact_solve(const subject *m, double multiplier)
{
    number *ones = host_alloc(m->a.n, sizeof *ones);
    number *r = host_alloc(m->a.n, sizeof *r);
    for (int i = 0; i < m->a.n; ++i) {
        ones[i] = 1;
        r[i] = i > 0 ? 1 + multiplier : 1;
    }
    expect_close("z", solved(m, (request){0}, r), ones, m->a.n, m->tolerance);
}

static void weights_that_grow_at_an_update_rest_until_the_next(void **state)
{
    (void)state;
    static const double multipliers[] = {31, 0.5, 31, 31, -0.25};
    int type = 0;
    sweep s = {0};
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = bidiagonal(type, 40, 0.75);
        subject m = created_on(kernel_called("apply-merged"), &a, "ordering=natural");
        for (int turn = 0; turn < COUNT_OF(multipliers); ++turn) {
            const dense next = bidiagonal(type, a.n, multipliers[turn]);
            const bool grows = multipliers[turn] > 1;
            EXPECT_DONE(try_update(&m, &next));
            expect_exact_solve(&m, multipliers[turn]);
            expect_apply_kernel(&m, grows ? "packed slices" : "merged slices",
                                grows ? WEIGHTS_GROW : NULL);
        }
    }
}

static void merging_keeps_to_its_memory(void **state)
{
    (void)state;
    plan_by_default("");
    const dense a = bidiagonal(TYPE_D, 200, 0.5);
    subject m = created(&a, (form){0}, "ordering=natural merge=on merge_memory=0");
    expect_apply_kernel(&m, "packed *", NULL);
    const baton_precond_info unmerged = *info_of(&m);
    m = created(&a, (form){0}, "ordering=natural merge=on");
    const baton_precond_info unlimited = *info_of(&m);
    const double cap = 0.5 * (double)(unlimited.bytes - unmerged.bytes);
    m = created(&a, (form){0}, text_of("ordering=natural merge=on merge_memory=%g", cap / 0x1p20));
    expect_apply_kernel(&m, "merged slices", NULL);
    EXPECT((double)info_of(&m)->bytes <= (double)unmerged.bytes + cap);
    EXPECT(info_of(&m)->steps > unlimited.steps);
    expect_natural_apply(&m, (recipe){0});
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_long_chain_is_merged_by_default),
    cmocka_unit_test(unmerged_narrow_levels_get_cells_by_default),
    cmocka_unit_test(only_large_coloured_factors_are_compact_by_default),
    cmocka_unit_test(compact_storage_has_the_range_of_a_double),
    cmocka_unit_test(a_long_row_gets_partial_sums),
    cmocka_unit_test(weights_that_grow_from_the_start_are_never_used),
    cmocka_unit_test(weights_that_grow_at_an_update_rest_until_the_next),
    cmocka_unit_test(merging_keeps_to_its_memory),
};
TEST_GROUP("gpu-plans", GROUP_WAITS, tests)

#endif
