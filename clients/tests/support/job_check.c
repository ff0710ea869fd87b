#include "support/job.h"

#include <math.h>
#include <string.h>

// In longer rows, and in blocks, a factorization need not stop exactly at a zero pivot.
enum { LONGEST_ROW_THAT_STOPS = 128 };

static estimate estimate_create(size_t count)
{
    return (estimate){host_alloc(count, sizeof(number)), host_alloc(count, sizeof(double))};
}

static bool is_finite(number value)
{
    return isfinite(creall(value)) && isfinite(cimagl(value));
}

// A real infinity must come out with its sign. In complex arithmetic it may turn into a NaN, and
// then dividing by it need not give zero, so a factorization is followed only up to the first.
static void expect_among_infinities(const job *j, const char *what, const number *actual,
                                    const number *expected, size_t count)
{
    for (size_t k = 0; k < count; ++k) {
        const bool finite = is_finite(expected[k]);
        if (finite || !type_is_complex(j->options.type)) {
            expect_near(
                what, k, actual[k], expected[k],
                finite ? 1000 * type_roundoff(j->options.type) * (1 + magnitude(expected[k])) : 0);
        } else if (is_finite(actual[k])) {
            FAIL("%s[%zu] is finite", what, k);
        } else if (j->options.routine & FACTORIZATIONS) {
            return;
        }
    }
}

static void expect_estimate(const job *j, const char *what, size_t first, const number *actual,
                            estimate expected, size_t count)
{
    if (j->has_infinities) {
        expect_among_infinities(j, what, actual + first, expected.values, count);
        return;
    }
    for (size_t k = 0; k < count; ++k) {
        if (expected.bounds[k] > 0.05 * (1 + magnitude(expected.values[k]))) {
            FAIL("the test's data is so ill-conditioned that %s[%zu] goes unchecked", what, k);
        }
        expect_near(what, first + k, actual[first + k], expected.values[k], expected.bounds[k]);
    }
}

static void expect_unchanged(const char *what, const operand *o, const number *written)
{
    const number *actual = operand_read(o);
    for (size_t k = 0; k < o->instances * o->count; ++k) {
        expect_near(what, k, actual[k], written[k], 0);
    }
}

static const number *instance_of(const operand *o, const number *packed, int b)
{
    return packed + (o->instances > 1 ? b * o->count : 0);
}

static void check_solve(job *j, const number *actual, pivot_rows *pivots)
{
    const options *o = &j->options;
    const solve_rules rules = {.roundoff = type_roundoff(o->type),
                               .upper = o->upper,
                               .unit = o->unit,
                               .transposed = o->operation != OP_NONE,
                               .conjugated = o->operation == OP_CONJUGATE,
                               .mode = o->mode,
                               .alpha = j->alpha};
    const size_t rows = j->scalars.rows;
    const estimate y = estimate_create(rows);
    for (int b = 0; b < o->batch; ++b) {
        const number *values = instance_of(&j->a.values, j->values, b);
        const number *x = instance_of(&j->x.values, j->right_sides, b);
        for (int c = 0; c < o->columns; ++c) {
            memcpy(y.values, x + c * rows, rows * sizeof *x);
            pivots[b] = reference_solve(&j->scalars, values, &rules, y);
            expect_estimate(j, "y", (b * rows * o->columns) + c * rows, actual, y, rows);
        }
    }
    expect_unchanged("values", &j->a.values, j->values);
    if (!o->in_place) {
        expect_unchanged("x", &j->x.values, j->right_sides);
    }
}

// The entries before the first one whose value is left open.
static size_t entries_specified(const job *j, pivot_rows pivots)
{
    const int dim = j->options.block_dim;
    if (pivots.stopped == NO_ROW ||
        (dim == 1 && pattern_longest_row(&j->scalars) <= LONGEST_ROW_THAT_STOPS)) {
        return j->scalars.entries;
    }
    return j->scalars.row_ptr[pivots.stopped - pivots.stopped % dim];
}

static void check_diagonal_copy(const job *j, const number *factors)
{
    const size_t rows = j->scalars.rows;
    const number *copy =
        download_numbers(type_real(j->options.type), j->diagonal, rows * j->options.batch);
    for (size_t k = 0; k < rows * j->options.batch; ++k) {
        const int p = pattern_find(&j->scalars, (int)(k % rows), (int)(k % rows));
        if (p >= 0) {
            expect_near("D", k, copy[k], instance_of(&j->a.values, factors, (int)(k / rows))[p], 0);
        }
    }
}

static void check_factors(job *j, const number *actual, pivot_rows *pivots)
{
    const factor_rules rules = {.roundoff = type_roundoff(j->options.type),
                                .kind = job_factor_kind(j),
                                .tolerance = j->tolerance,
                                .boost = j->options.boost != BOOST_OFF,
                                .boost_tolerance = j->boost_tolerance,
                                .boost_value = j->boost_value};
    const size_t count = j->scalars.entries;
    const estimate factors = estimate_create(count);
    for (int b = 0; b < j->options.batch; ++b) {
        const number *input = instance_of(&j->a.values, j->values, b);
        const size_t first = input - j->values;
        memcpy(factors.values, input, count * sizeof *input);
        pivots[b] = reference_factor(&j->scalars, &rules, factors);
        const size_t specified = entries_specified(j, pivots[b]);
        expect_estimate(j, "factors", first, actual, factors, specified);
        for (size_t k = specified; k < count; ++k) {
            if (!isfinite(magnitude(actual[first + k]))) {
                FAIL("factors[%zu] is not finite after a zero pivot", first + k);
            }
        }
    }
    if (j->diagonal != NULL) {
        check_diagonal_copy(j, actual);
    }
}

const number *job_check(job *j)
{
    job_bind(j);
    EXPECT_HIP(hipStreamSynchronize(job_stream(j)));
    const bool solves = j->options.routine & SOLVES;
    const number *actual = operand_read(solves ? &j->y.values : &j->a.values);
    const size_t scope = scope_open();
    pivot_rows *pivots = host_alloc(j->options.batch, sizeof *pivots);
    (solves ? check_solve : check_factors)(j, actual, pivots);
    expect_indices_unchanged(&j->a.major);
    expect_indices_unchanged(&j->a.minor);
    expect_pivots(j, pivots);
    scope_close(scope);
    return actual;
}

void expect_nothing_computed(job *j)
{
    EXPECT_HIP(hipDeviceSynchronize());
    expect_unchanged("values", &j->a.values, j->values);
    if (j->options.routine & SOLVES) {
        expect_unchanged("x", &j->x.values, j->right_sides);
    }
    if ((j->options.routine & SOLVES) && !j->options.in_place) {
        const number *y = operand_read(&j->y.values);
        for (size_t k = 0; k < j->y.values.instances * j->y.values.count; ++k) {
            expect_near("y", k, y[k], NAN, 0);
        }
    }
}
