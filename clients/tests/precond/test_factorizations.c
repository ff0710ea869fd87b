// Each kind, ordering and fill is the textbook's factorization, and the queries say so.
#include "precond/support/expectations.h"
#include "support/shapes.h"

#include <stdlib.h>

enum { ILU, IC, ILDLT };
static const char *const kinds[] = {"ilu", "ic", "ildlt"};

// L D L^H gets pivots of both signs.
static dense matrix_of_kind(int kind, int type, int dim, const pattern *blocks)
{
    dense a = dense_random(type, dim, kind == ILU ? GENERAL : HERMITIAN, blocks);
    for (int i = 1; kind == ILDLT && i < a.n; i += 3) {
        AT(&a, i, i) *= -1;
    }
    return a;
}

static void the_natural_order_is_the_textbooks(void **state)
{
    (void)state;
    static const int dims[] = {1, 3};
    static const int shapes[] = {SHAPE_LOCAL, SHAPE_CUBE, SHAPE_RANDOM, SHAPE_HUBS};
    int kind = 0;
    int dim = 1;
    int type = 0;
    int which = 0;
    sweep s = {0};
    cross(&s, &kind, COUNT_OF(kinds));
    cross_values(&s, &dim, dims, COUNT_OF(dims));
    cross(&s, &type, TYPE_COUNT);
    mix_values(&s, &which, shapes, COUNT_OF(shapes));
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern((shape)which, by_size(27, 150) / dim);
        const dense a = matrix_of_kind(kind, type, dim, &blocks);
        const subject m = created(&a, (form){0}, text_of("ordering=natural kind=%s", kinds[kind]));
        EXPECT_TEXT(info_of(&m)->kind, kinds[kind]);
        const factor_pair factors = expect_textbook(&m, (recipe){0});
        for (int k = 0; k < a.n; ++k) {
            EXPECT(factors.rows[k] == k && factors.columns[k] == k);
        }
    }
}

static bool is_available(const char *ordering)
{
#ifndef BATON_HAS_AMD
    if (ordering[0] == 'a') {
        subject m;
        const dense a = dense_mesh(TYPE_D, 2, (stencil){1, 1, 1, 1});
        EXPECT_FAILURE(try_create(&m, &a, (form){0}, "ordering=amd"), BATON_NOT_AVAILABLE, "*amd*");
        return false;
    }
#endif
    (void)ordering;
    return true;
}

static void each_ordering_factorizes_the_permuted_matrix(void **state)
{
    (void)state;
    static const char *const orderings[] = {"colour", "cyclic cycle=3", "cyclic", "rcm", "amd"};
    int ordering = 0;
    int kind = 0;
    int dim = 0;
    int type = 0;
    int fill = 0;
    sweep s = {.all_pairs = by_size(false, true)};
    cross(&s, &ordering, COUNT_OF(orderings));
    cross(&s, &kind, COUNT_OF(kinds));
    cross(&s, &dim, 2);
    mix(&s, &type, TYPE_COUNT);
    mix(&s, &fill, 2);
    while (sweep_next(&s)) {
        if (!is_available(orderings[ordering])) {
            continue;
        }
        const pattern blocks = shape_pattern(SHAPE_LOCAL, by_size(20, 100));
        const dense a = matrix_of_kind(kind, type, dim + 1, &blocks);
        subject m = created(&a, (form){0},
                            text_of("ordering=%s kind=%s fill=%d storage=full", orderings[ordering],
                                    kinds[kind], fill));
        EXPECT_TEXT(orderings[ordering], text_of("%s*", info_of(&m)->ordering));
        const dense next = matrix_of_kind(kind, type, dim + 1, &blocks);
        EXPECT_DONE(try_update(&m, &next));
        expect_textbook(&m, (recipe){.fill = fill});
    }
}

static int64_t levels_under(const dense *a, const char *options)
{
    const subject m = created(a, (form){0}, options);
    return info_of(&m)->levels;
}

static void colourings_leave_few_levels(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 10, (stencil){1, 1, 1, 1});
    EXPECT_EQUAL(levels_under(&a, "ordering=natural"), 2 * 19);
    EXPECT_EQUAL(levels_under(&a, "ordering=color"), 2 * 2);
    EXPECT_EQUAL(levels_under(&a, "ordering=cyclic cycle=5"), 2 * 5);
    EXPECT_EQUAL(levels_under(&a, "ordering=cyclic"), 2 * 16);
}

// A shuffled chain is tridiagonal again only in an order from one end, and neither that nor minimum
// degree fills in.
static void rcm_and_amd_undo_a_shuffle(void **state)
{
    (void)state;
    const pattern chain = shape_pattern(SHAPE_CHAIN, 20);
    const dense plain = dense_random(TYPE_D, 1, GENERAL, &chain);
    const int *shuffle = random_permutation(plain.n);
    const dense a = dense_permuted(&plain, shuffle, shuffle);
    subject m = created(&a, (form){0}, "ordering=rcm");
    const int *order = NULL;
    exported_factor(&m, BATON_UPPER_PART, &order);
    for (int k = 1; k < a.n; ++k) {
        EXPECT_EQUAL(abs(shuffle[order[k]] - shuffle[order[k - 1]]), 1);
    }
    if (is_available("amd")) {
        m = created(&a, (form){0}, "ordering=amd fill=9");
        EXPECT_EQUAL(info_of(&m)->entries, chain.entries);
    }
}

static void fill_is_the_textbooks(void **state)
{
    (void)state;
    static const int levels[] = {1, 2, INT32_MAX};
    int fill = 0;
    int kind = 0;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross_values(&s, &fill, levels, COUNT_OF(levels));
    cross(&s, &dim, 2);
    cross(&s, &kind, COUNT_OF(kinds));
    mix(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const pattern blocks =
            shape_pattern(s.steps % 2 == 0 ? SHAPE_RANDOM : SHAPE_MESH, by_size(16, 49));
        const dense a = matrix_of_kind(kind, type, dim + 1, &blocks);
        subject m = created(&a, (form){0}, text_of("fill=%d kind=%s", fill, kinds[kind]));
        EXPECT_EQUAL(info_of(&m)->fill, fill);
        const dense next = matrix_of_kind(kind, type, dim + 1, &blocks);
        EXPECT_DONE(try_update(&m, &next));
        expect_textbook(&m, (recipe){.fill = fill});
    }
}

static void expect_pivots(const subject *m, bool counts_negatives)
{
    const int *identity = identity_permutation(m->a.n);
    const factor_pair factors = textbook_factors(&m->a, identity, identity, (recipe){0});
    double smallest = INFINITY;
    int negatives = 0;
    for (int k = 0; k < m->a.n; ++k) {
        smallest = fmin(smallest, (double)cabsl(AT(&factors.upper, k, k)));
        negatives += creall(AT(&factors.upper, k, k)) < 0;
    }
    const baton_precond_info *info = info_of(m);
    expect_near("the smallest pivot", 0, info->smallest_pivot, smallest, 1e-5 * smallest);
    EXPECT_EQUAL(info->negative_pivots, counts_negatives ? negatives : 0);
}

static void the_info_describes_the_factors(void **state)
{
    (void)state;
    int kind = 0;
    int dim = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &kind, COUNT_OF(kinds));
    cross(&s, &dim, 2);
    cross(&s, &type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const pattern chain = shape_pattern(SHAPE_CHAIN, 7);
        const dense a = matrix_of_kind(kind, type, dim + 1, &chain);
        subject m =
            created(&a, (form){0}, text_of("ordering=natural merge=off kind=%s", kinds[kind]));
        const baton_precond_info info = *info_of(&m);
        const int entries = (kind == ILU ? 19 : 13) * a.dim * a.dim;
        EXPECT(info.rows == a.n && info.entries == entries && info.steps == info.levels);
        EXPECT(info.fill == 0 && !info.matched && !info.compact && info.shift == 0);
        EXPECT(info.bytes > entries * type_bytes(type) && info.bytes < 1 << 20);
        EXPECT_TEXT(info.summary, text_of("%s(0), ordering natural (%s): %d rows, %d entries, *%s*",
                                          kinds[kind], info.reason, a.n, entries, info.kernel));
        const dense next = matrix_of_kind(kind, type, dim + 1, &chain);
        EXPECT_DONE(try_update(&m, &next));
        expect_pivots(&m, kind != ILU || !type_is_complex(type));
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(the_natural_order_is_the_textbooks),
    cmocka_unit_test(each_ordering_factorizes_the_permuted_matrix),
    cmocka_unit_test(colourings_leave_few_levels),
    cmocka_unit_test(rcm_and_amd_undo_a_shuffle),
    cmocka_unit_test(fill_is_the_textbooks),
    cmocka_unit_test(the_info_describes_the_factors),
};
TEST_GROUP("factorizations", GROUP_PLAIN, tests)
