// Properties that need no reference factorization or solve.
#include "support/job.h"
#include "support/shapes.h"

#include <string.h>

// Entry (k, column) of the right factor: U, L^H or D L^H.
static number right_factor(const job *j, const number *factors, int k, int column)
{
    const pattern *a = &j->scalars;
    const factor_kind kind = job_factor_kind(j);
    const int p = kind == ILU0 ? pattern_find(a, k, column) : pattern_find(a, column, k);
    if (p < 0) {
        return 0;
    }
    if (kind == ILU0) {
        return factors[p];
    }
    const number d = kind == ILDLT0 && k < column ? factors[pattern_find(a, k, k)] : 1;
    return d * conjl(factors[p]);
}

static void expect_product_entry(const job *j, const number *factors, int i, int p)
{
    const pattern *a = &j->scalars;
    const int column = a->columns[p];
    number product = 0;
    double size = 0;
    for (int q = a->row_ptr[i]; q < a->row_ptr[i + 1] && a->columns[q] <= first_of(i, column);
         ++q) {
        const int k = a->columns[q];
        const number left = k == i && job_factor_kind(j) != IC0 ? 1 : factors[q];
        const number term = left * right_factor(j, factors, k, column);
        product += term;
        size += magnitude(term);
    }
    const bool real = job_factor_kind(j) == ILDLT0 && column == i;
    expect_near("product", p, product, real ? creall(j->values[p]) : j->values[p],
                sum_error(type_roundoff(j->options.type), row_length(a, i)) * size);
}

// The values of ILDLT0's tests are indefinite.
static void the_factors_multiply_to_the_matrix_on_its_pattern(void **state)
{
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    cross_values(&s, &kind, (const int[]){SHAPE_LOCAL, SHAPE_CUBE}, by_size(1, 2));
    cross(&s, &o.type, TYPE_COUNT);
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern blocks = shape_pattern(kind, by_size(9, 64));
        job *j = analysed_job(&o, &blocks);
        const number *factors = job_run(j);
        const pattern *a = &j->scalars;
        for (int i = 0; i < a->rows; ++i) {
            for (int p = a->row_ptr[i]; p < a->row_ptr[i + 1]; ++p) {
                if (job_factor_kind(j) == ILU0 || a->columns[p] <= i) {
                    expect_product_entry(j, factors, i, p);
                }
            }
        }
    }
}

// Entry (i, k) of the Hermitian matrix whose full lower triangle the job holds.
static number hermitian_entry(const job *j, int i, int k)
{
    if (i == k) {
        return creall(j->values[pattern_find(&j->scalars, i, i)]);
    }
    return k < i ? j->values[pattern_find(&j->scalars, i, k)]
                 : conjl(j->values[pattern_find(&j->scalars, k, i)]);
}

static const number *apply_factor(const job *factor, const number *factors, int mode, int operation,
                                  const number *x)
{
    const options o = {.routine = SPTRSV,
                       .type = factor->options.type,
                       .unit = true,
                       .mode = mode,
                       .operation = operation};
    job *solve = analysed_job(&o, &factor->scalars);
    memcpy(solve->values, factors, factor->scalars.entries * sizeof *factors);
    memcpy(solve->right_sides, x, factor->scalars.rows * sizeof *x);
    solve->alpha = 1;
    return job_run(solve);
}

// A full pattern drops nothing, so the factorization is exact.
static void three_solves_with_one_array_invert_a_dense_matrix(void **state)
{
    options o = options_for(state);
    const int rows = by_size(4, 40);
    const pattern a = band_pattern(rows, rows, 0);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        const number *factors = job_run(j);
        number *b = host_alloc(rows, sizeof *b);
        for (int i = 0; i < rows; ++i) {
            b[i] = random_number(o.type, 1);
        }
        const number *y = apply_factor(j, factors, MODE_TRIANGLE, OP_NONE, b);
        y = apply_factor(j, factors, MODE_DIAGONAL, OP_NONE, y);
        y = apply_factor(j, factors, MODE_TRIANGLE, OP_CONJUGATE, y);
        for (int i = 0; i < rows; ++i) {
            number product = 0;
            for (int k = 0; k < rows; ++k) {
                product += hermitian_entry(j, i, k) * y[k];
            }
            expect_near("A y", i, product, b[i], 4 * sum_error(type_roundoff(o.type), rows));
        }
    }
}

static int scalar_counterpart(int routine)
{
    if (routine & SOLVES) {
        return routine == BSRSV ? CSRSV : CSRSM;
    }
    return routine & GENERIC ? routine : (routine & ILU0S ? ILU0S : IC0S) & CLASSIC_CSR;
}

static void blocks_equal_the_expanded_matrix(void **state)
{
    static const int sizes[] = {3, 9, 1, 2, 4, 5, 6, 7, 8, 12, 16, 17, 32, 33, 64, 65};
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.block_dim, sizes, by_size(2, COUNT_OF(sizes)));
    hold(&s, &o.format, FORMAT_BSR);
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(SHAPE_CHAIN, o.block_dim < 32 ? 3 : 2);
        job *blocked = analysed_job(&o, &a);
        options plain = o;
        plain.routine = scalar_counterpart(o.routine);
        plain.format = FORMAT_CSR;
        job *expanded = analysed_job(&plain, &blocked->scalars);
        expanded->values = blocked->values;
        expanded->right_sides = blocked->right_sides;
        expanded->alpha = blocked->alpha;

        const number *expected = job_run(expanded);
        const number *actual = job_run(blocked);
        const size_t count = o.routine & SOLVES ? blocked->y.values.count : blocked->a.values.count;
        // Dominance keeps each sum's terms, and all that they pass on, below this.
        const double size = 16;
        for (size_t k = 0; k < count; ++k) {
            expect_near("blocked result", k, actual[k], expected[k],
                        sum_error(type_roundoff(o.type), 3 * o.block_dim) * size);
        }
    }
}

static const routine_test tests[] = {
    FOR_EACH(FACTORIZATIONS, the_factors_multiply_to_the_matrix_on_its_pattern),
    FOR_EACH(SPILDLT0, three_solves_with_one_array_invert_a_dense_matrix),
    FOR_EACH(CLASSIC_BSR | SPILDLT0, blocks_equal_the_expanded_matrix),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
