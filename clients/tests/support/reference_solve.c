#include "support/reference.h"

#include <math.h>

typedef struct {
    const pattern *a;
    const number *values;
    const solve_rules *rules;
    estimate y;
    int *terms;    // of each unknown's sum
    double *sizes; // the sum of their magnitudes
    pivot_rows pivots;
} solve;

static number entry(const solve *s, int p)
{
    return s->rules->conjugated ? conjl(s->values[p]) : s->values[p];
}

// y_i -= a_ij y_j for each stored entry (i, j) of the row, or y_j -= a_ij y_i when transposed.
static void substitute(solve *s, int i)
{
    for (int p = s->a->row_ptr[i]; p < s->a->row_ptr[i + 1]; ++p) {
        const int j = s->a->columns[p];
        if (s->rules->mode != MODE_TRIANGLE || (s->rules->upper ? j <= i : j >= i)) {
            continue;
        }
        const int target = s->rules->transposed ? j : i;
        const int source = s->rules->transposed ? i : j;
        const number term = product_of(entry(s, p), s->y.values[source]);
        s->y.values[target] -= term;
        s->y.bounds[target] += magnitude(s->values[p]) * s->y.bounds[source];
        s->sizes[target] += magnitude(term);
        ++s->terms[target];
    }
}

static number divisor(solve *s, int i)
{
    if (s->rules->unit && s->rules->mode == MODE_TRIANGLE) {
        return 1;
    }
    const int p = pattern_find(s->a, i, i);
    if (p < 0) {
        s->pivots.missing = first_of(s->pivots.missing, i);
        return 1;
    }
    if (s->values[p] == 0) {
        s->pivots.zero = first_of(s->pivots.zero, i);
        return 1;
    }
    return s->rules->mode == MODE_MODULUS ? cabsl(s->values[p]) : entry(s, p);
}

static void finish(solve *s, int i)
{
    const number d = divisor(s, i);
    s->y.values[i] = quotient_of(s->y.values[i], d);
    s->y.bounds[i] += sum_error(s->rules->roundoff, s->terms[i]) * s->sizes[i];
    s->y.bounds[i] /= cabs((double complex)d);
}

pivot_rows reference_solve(const pattern *a, const number *values, const solve_rules *rules,
                           estimate y)
{
    const size_t scope = scope_open();
    solve s = {a,
               values,
               rules,
               y,
               host_alloc(a->rows, sizeof(int)),
               host_alloc(a->rows, sizeof(double)),
               NO_PIVOTS};
    for (int i = 0; i < a->rows; ++i) {
        y.values[i] = product_of(y.values[i], rules->alpha);
        y.bounds[i] = 0;
        s.sizes[i] = magnitude(y.values[i]);
    }
    for (int step = 0; step < a->rows; ++step) {
        const int i = rules->upper == rules->transposed ? step : a->rows - 1 - step;
        if (rules->transposed) {
            finish(&s, i);
            substitute(&s, i);
        } else {
            substitute(&s, i);
            finish(&s, i);
        }
    }
    scope_close(scope);
    return s.pivots;
}
