#include "precond/support/expectations.h"

#include <fnmatch.h>
#include <string.h>

void expect_close(const char *what, const number *actual, const number *expected, size_t count,
                  double tolerance)
{
    double largest = 0;
    for (size_t k = 0; k < count; ++k) {
        EXPECT(isfinite(magnitude(expected[k])));
        largest = fmax(largest, magnitude(expected[k]));
    }
    for (size_t k = 0; k < count; ++k) {
        expect_near(what, k, actual[k], expected[k], tolerance * largest);
    }
}

static const int *checked_permutation(const int32_t *given, int count)
{
    int *order = host_alloc(count, sizeof *order);
    bool *is_seen = host_alloc(count, sizeof *is_seen);
    for (int k = 0; k < count; ++k) {
        EXPECT(given[k] >= 0 && given[k] < count && !is_seen[given[k]]);
        is_seen[given[k]] = true;
        order[k] = given[k];
    }
    return order;
}

dense exported_factor(const subject *s, baton_part part, const int **permutation)
{
    baton_matrix m;
    memset(&m, 0xFF, sizeof m);
    EXPECT_DONE(baton_precond_get_factor(s->precond, part, &m, s->stream));
    EXPECT_EQUAL(m.rows, s->a.n);
    EXPECT_EQUAL(m.type, s->a.type);
    EXPECT(m.on_host && m.index_bits == 0 && m.base == 0 && m.block_size == 0 && !m.by_columns);
    const int32_t *starts = m.row_starts;
    const int32_t *columns = m.columns;
    dense factor = dense_zero(s->a.type, s->a.n, 1);
    EXPECT_EQUAL(starts[0], 0);
    for (int i = 0; i < factor.n; ++i) {
        for (int k = starts[i]; k < starts[i + 1]; ++k) {
            EXPECT(columns[k] > (k > starts[i] ? columns[k - 1] : -1) && columns[k] < factor.n);
            dense_set(&factor, i, columns[k], load_number(factor.type, m.values, k));
        }
    }
    *permutation = checked_permutation(m.permutation, factor.n);
    return factor;
}

void expect_same_factor(const char *what, const dense *actual, const dense *expected,
                        double tolerance)
{
    const size_t places = (size_t)expected->n * expected->n;
    double largest = 0;
    for (size_t k = 0; k < places; ++k) {
        if (actual->stored[k] != expected->stored[k]) {
            FAIL("%s %s entry (%zu, %zu)", what, actual->stored[k] ? "has a stray" : "lacks",
                 k / expected->n, k % expected->n);
        }
        largest = expected->stored[k] ? fmax(largest, magnitude(expected->values[k])) : largest;
    }
    for (size_t k = 0; k < places; ++k) {
        if (expected->stored[k]) {
            expect_near(what, k, actual->values[k], expected->values[k], tolerance * largest);
        }
    }
}

void expect_solve(const subject *s, const factor_pair *factors, request q)
{
    const size_t scope = scope_open();
    const size_t n = s->a.n;
    const number *r = random_vector(s->a.type, vector_count(q) * n);
    const number *z = solved(s, q, r);
    const char *what =
        text_of("part %d, operation %d%s: z", q.part, q.operation, q.in_place ? ", in place" : "");
    for (size_t first = 0; first < vector_count(q) * n; first += n) {
        const number *expected =
            textbook_solve(factors, (baton_part)q.part, (baton_operation)q.operation, r + first);
        expect_close(what, z + first, expected, n, s->tolerance);
    }
    scope_close(scope);
}

static factor_pair factors_of_its_kind(const subject *s, const int *rows, const int *columns,
                                       recipe how)
{
    const baton_precond_info *info = info_of(s);
    dense a = s->a;
    a.dim = info->matched ? 1 : a.dim;
    factor_pair factors = textbook_factors(&a, rows, columns, how);
    if (strcmp(info->kind, "ic") == 0) {
        share_pivots(&factors);
    }
    return factors;
}

factor_pair natural_factors(const subject *s, recipe how)
{
    const int *identity = identity_permutation(s->a.n);
    return factors_of_its_kind(s, identity, identity, how);
}

factor_pair expect_textbook(const subject *s, recipe how)
{
    const int *rows = NULL;
    const int *columns = NULL;
    const dense lower = exported_factor(s, BATON_LOWER_PART, &rows);
    const dense upper = exported_factor(s, BATON_UPPER_PART, &columns);
    const factor_pair factors = factors_of_its_kind(s, rows, columns, how);
    expect_same_factor("L", &lower, &factors.lower, s->tolerance);
    expect_same_factor("U", &upper, &factors.upper, s->tolerance);
    expect_solve(s, &factors, (request){0});
    return factors;
}

void expect_natural_apply(const subject *s, recipe how)
{
    const size_t scope = scope_open();
    const int *identity = identity_permutation(s->a.n);
    const factor_pair factors = textbook_factors(&s->a, identity, identity, how);
    expect_solve(s, &factors, (request){0});
    scope_close(scope);
}

void expect_apply_kernel(const subject *s, const char *kernel, const char *fallback)
{
    const baton_precond_info *info = info_of(s);
    const char *used = text_of("%s%s", info->compact ? "compact " : "", info->kernel);
    const char *cause = info->fallback != NULL ? info->fallback : "no fall-back";
    fallback = fallback != NULL ? fallback : "no fall-back";
    if (fnmatch(kernel, used, 0) != 0 || fnmatch(fallback, cause, 0) != 0) {
        FAIL("ran on '%s' (%s), not on '%s' (%s)", used, cause, kernel, fallback);
    }
}
