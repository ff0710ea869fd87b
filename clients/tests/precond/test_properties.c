// Any mixture of matrix, form, options and calls gives the textbook's results. BATON_TEST_SEED
// chooses other cases.
#include "precond/support/expectations.h"
#include "support/environment.h"
#include "support/shapes.h"

#include <stdlib.h>

#define ONE_OF(...)                                                                                \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[random_below(COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static form random_form(int symmetry, int rows)
{
    form f = {0};
    int *const flags[] = {&f.wide,    &f.base,     &f.column_major_blocks, &f.by_columns,
                          &f.on_host, &f.unsorted, &f.has_other_half};
    for (int k = 0; k < COUNT_OF(flags); ++k) {
        *flags[k] = random_below(2);
    }
    if (symmetry != GENERAL && random_below(2) == 0) {
        f.stored = symmetry == HERMITIAN ? BATON_HERMITIAN_LOWER : BATON_SYMMETRIC_LOWER;
        f.stored += random_below(2);
    }
    f.ordering = random_below(5) == 0 ? random_permutation(rows) : NULL;
    return f;
}

static const char *random_options(form f)
{
    const char *ordering = ONE_OF("auto", "natural", "colour", "cyclic cycle=4", "rcm");
    const char *fill = ONE_OF("auto", "auto", "0", "1", "2", "complete");
    const char *kind = ONE_OF("", "", "kind=ilu", "matching=on");
    const char *solves = ONE_OF("", "merge=on", "merge=off", "storage=compact");
    return text_of("ordering=%s fill=%s %s %s", f.ordering != NULL ? "auto" : ordering, fill, kind,
                   solves);
}

static request random_request(void)
{
    request q = {.part = random_below(3)};
    q.operation = random_below(3);
    q.count = random_below(4);
    q.in_place = random_below(2);
    q.r_padding = random_below(3);
    return q;
}

static void try_random_case(void)
{
    static const shape shapes[] = {SHAPE_DIAGONAL, SHAPE_CHAIN,      SHAPE_MESH, SHAPE_RANDOM,
                                   SHAPE_LOCAL,    SHAPE_LOWER_ONLY, SHAPE_HUBS};
    const int type = random_below(TYPE_COUNT);
    const int dim = random_below(2) == 0 ? 1 : 2 + random_below(5);
    const int symmetry = random_below(3);
    const int rows = 1 + random_below(by_size(40, 120) / dim);
    const pattern blocks = shape_pattern(shapes[random_below(COUNT_OF(shapes))], rows);
    const form f = random_form(symmetry, rows);
    const dense a = dense_random(type, dim, symmetry, &blocks);
    set_environment("BATON_PLAN", ONE_OF("auto", "slices", "bands", "tiles"));
    subject m = created(&a, f, random_options(f));
    const recipe how = {.fill = info_of(&m)->fill};
    m.tolerance += info_of(&m)->compact ? COMPACT_TOLERANCE : 0;
    const request before = random_request();
    factor_pair factors = expect_textbook(&m, how);
    expect_solve(&m, &factors, before);
    dense next = dense_random(type, dim, symmetry, &blocks);
    for (int i = 0; i < a.n; ++i) { // a definite matrix must stay so
        dense_set(&next, i, i, cabsl(AT(&next, i, i)) * AT(&a, i, i) / cabsl(AT(&a, i, i)));
    }
    EXPECT_DONE(try_update(&m, &next));
    factors = expect_textbook(&m, how);
    expect_solve(&m, &factors, before);
    expect_solve(&m, &factors, random_request());
}

static void random_cases(void **state)
{
    (void)state;
    const char *seed = getenv("BATON_TEST_SEED");
    seed_random(seed != NULL ? strtoull(seed, NULL, 10) : 0);
    for (int turn = 0; turn < by_size(30, 100); ++turn) {
        const size_t scope = scope_open();
        try_random_case();
        scope_close(scope);
    }
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(random_cases)};
TEST_GROUP("properties", GROUP_WAITS, tests)
