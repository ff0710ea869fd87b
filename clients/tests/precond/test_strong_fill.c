// Strong fill, against its definition worked out on the full matrix.
#include "precond/support/expectations.h"
#include "support/environment.h"
#include "support/shapes.h"

static bool is_taken(const dense *a, const int *colours, int row, int colour)
{
    for (int k = 0; k < row; ++k) {
        if ((STORED(a, row, k) || STORED(a, k, row)) && colours[k] == colour) {
            return true;
        }
    }
    return false;
}

static const int *greedy_colours(const dense *a)
{
    int *colours = identity_permutation(a->n);
    for (int row = 0; row < a->n; ++row) {
        for (colours[row] = 0; is_taken(a, colours, row, colours[row]);) {
            ++colours[row];
        }
    }
    return colours;
}

static double strength(const dense *a, int i, int j)
{
    return (double)(cabsl(AT(a, i, j)) / sqrtl(cabsl(AT(a, i, i)) * cabsl(AT(a, j, j))));
}

static dense with_strong_fill(const dense *a)
{
    const int *colours = greedy_colours(a);
    dense padded = dense_scaled(a, 1);
    for (int place = 0; place < a->n * a->n; ++place) {
        const int i = place / a->n;
        const int j = place % a->n;
        for (int k = 0; k < a->n && colours[i] != colours[j] && !STORED(a, i, j); ++k) {
            if (colours[k] < colours[i] && colours[k] < colours[j] &&
                strength(a, i, k) * strength(a, k, j) >= 0.01) {
                dense_set(&padded, i, j, 0);
            }
        }
    }
    return padded;
}

// Each point has six neighbours, so a pivot's later ones have several colours.
static dense triangular_mesh(int type, int symmetry, int side)
{
    pattern_builder builder = {.rows = side * side};
    for (int i = 0; i < builder.rows; ++i) {
        for (int k = 0; k < 9; ++k) {
            const int down = (i / side) + (k / 3) - 1;
            const int across = (i % side) + (k % 3) - 1;
            if (k != 2 && k != 6 && down >= 0 && down < side && across >= 0 && across < side) {
                pattern_add(&builder, i, (down * side) + across);
            }
        }
    }
    const pattern mesh = pattern_finish(&builder, "triangular mesh");
    return dense_random(type, 1, symmetry, &mesh);
}

static void it_is_the_large_fill_between_colours(void **state)
{
    (void)state;
    const pattern unsymmetric = shape_pattern(SHAPE_RANDOM, 60);
    int kind = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &kind, 3);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const dense a = kind == 2 ? dense_random(type, 1, GENERAL, &unsymmetric)
                                  : triangular_mesh(type, kind, 7);
        subject m = created(&a, (form){0}, "ordering=colour fill=strong storage=full");
        const subject plain = created(&a, (form){0}, "ordering=colour fill=0");
        EXPECT_TEXT(info_of(&m)->summary, "*(strong), *");
        EXPECT(info_of(&m)->entries > info_of(&plain)->entries);
        EXPECT(kind == 2 || info_of(&m)->levels == info_of(&plain)->levels);
        const dense doubled = dense_scaled(&a, 2);
        EXPECT_DONE(try_update(&m, &doubled));
        m.a = with_strong_fill(&doubled);
        expect_textbook(&m, (recipe){0});
    }
}

static void blocks_get_none(void **state)
{
    (void)state;
    const pattern blocks = shape_pattern(SHAPE_LOCAL, 12);
    const dense a = dense_random(TYPE_D, 2, GENERAL, &blocks);
    const subject m = created(&a, (form){0}, "ordering=cyclic fill=strong storage=full");
    expect_textbook(&m, (recipe){0});
}

static void it_needs_a_colouring(void **state)
{
    (void)state;
    const dense a = triangular_mesh(TYPE_D, GENERAL, 3);
    subject m;
    EXPECT_REFUSAL(try_create(&m, &a, (form){0}, "fill=strong"), "fill=strong needs ordering=*");
}

#ifndef BATON_BACKEND_CPU
// The costs make any colouring worth its iterations.
static void auto_takes_it_but_not_for_a_stencil(void **state)
{
    (void)state;
    set_costs("architecture sm_90\n iteration 0\n slice_level 1e6\n complete_entries 1\n"
              "strong_entries 1");
    const dense mesh = triangular_mesh(TYPE_D, HERMITIAN, 12);
    const dense grid = dense_mesh(TYPE_D, 12, (stencil){1, 1, 1, 1});
    const subject filled = created(&mesh, (form){0}, "");
    const subject plain = created(&grid, (form){0}, "");
    EXPECT_EQUAL(info_of(&filled)->fill, -1);
    EXPECT_TEXT(info_of(&plain)->ordering, "c*");
    EXPECT_EQUAL(info_of(&plain)->fill, 0);
}
#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(it_is_the_large_fill_between_colours),
    cmocka_unit_test(blocks_get_none),
    cmocka_unit_test(it_needs_a_colouring),
#ifndef BATON_BACKEND_CPU
    cmocka_unit_test(auto_takes_it_but_not_for_a_stencil),
#endif
};
TEST_GROUP("strong-fill", GROUP_PLAIN, tests)
