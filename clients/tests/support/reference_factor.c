#include "support/reference.h"

#include <math.h>

typedef struct {
    const pattern *a;
    const factor_rules *rules;
    number *values;
    double *bounds;
    int *diagonal; // each finished row's diagonal entry, or -1
    int *slot;     // the current row's entry in each column, or -1
    double error;  // of the current row's sums
    pivot_rows pivots;
} factorization;

// A value with its bound.
typedef struct {
    number value;
    double bound;
} rounded;

static rounded at(const factorization *f, int p)
{
    return (rounded){f->values[p], f->bounds[p]};
}

static inline rounded times(rounded x, rounded y)
{
    return (rounded){product_of(x.value, y.value),
                     magnitude(x.value) * y.bound + x.bound * magnitude(y.value)};
}

static inline void subtract(factorization *f, int p, rounded term)
{
    f->values[p] -= term.value;
    f->bounds[p] += term.bound + f->error * magnitude(term.value);
}

static void divide(factorization *f, int p, int pivot)
{
    f->values[p] = quotient_of(f->values[p], f->values[pivot]);
    f->bounds[p] += magnitude(f->values[p]) * f->bounds[pivot];
    f->bounds[p] /= cabs((double complex)f->values[pivot]);
}

// a_ik /= u_kk, then a_ij -= l_ik u_kj for j > k
static void eliminate(factorization *f, int p)
{
    const int k = f->a->columns[p];
    divide(f, p, f->diagonal[k]);
    for (int q = f->diagonal[k] + 1; q < f->a->row_ptr[k + 1]; ++q) {
        const int target = f->slot[f->a->columns[q]];
        if (target >= 0) {
            subtract(f, target, times(at(f, p), at(f, q)));
        }
    }
}

// l_ik d_k conj(l_jk), where IC0 has no d_k
static inline rounded hermitian_term(const factorization *f, int ik, int jk)
{
    const rounded term = times(at(f, ik), (rounded){conjl(f->values[jk]), f->bounds[jk]});
    return f->rules->kind == IC0 ? term : times(term, at(f, f->diagonal[f->a->columns[ik]]));
}

// l_ij = (a_ij - sum of l_ik d_k conj(l_jk) for k < j) / pivot_j, and its share of a_ii
static void eliminate_hermitian(factorization *f, int i, int p)
{
    const int j = f->a->columns[p];
    for (int q = f->a->row_ptr[j]; q < f->diagonal[j]; ++q) {
        const int own = f->slot[f->a->columns[q]];
        if (own >= 0) {
            subtract(f, p, hermitian_term(f, own, q));
        }
    }
    divide(f, p, f->diagonal[j]);
    if (f->slot[i] >= 0) {
        const rounded term = hermitian_term(f, p, p);
        subtract(f, f->slot[i], (rounded){creall(term.value), term.bound});
    }
}

static void boost(factorization *f, int p)
{
    const long double size = cabsl(f->values[p]);
    const long double wanted = cabsl(f->rules->boost_value);
    if (size <= f->rules->boost_tolerance) {
        f->values[p] = size == 0 ? wanted : wanted * f->values[p] / size;
        f->bounds[p] = (double)(wanted * (f->error + (size == 0 ? 0 : 2 * f->bounds[p] / size)));
    }
}

static void finish_pivot(factorization *f, int i, int p)
{
    const factor_rules *rules = f->rules;
    if (rules->kind == ILDLT0) {
        f->values[p] = creall(f->values[p]);
    }
    const long double size = cabsl(f->values[p]);
    bool near_zero = size <= rules->tolerance;
    if (rules->kind == IC0) {
        near_zero = cimagl(f->values[p]) == 0 &&
                    creall(f->values[p]) <= rules->tolerance * rules->tolerance;
        f->values[p] = sqrtl(size);
        f->bounds[p] =
            size == 0 ? 0 : (double)((f->bounds[p] / 2 + rules->roundoff * size) / sqrtl(size));
    } else if (rules->boost) {
        boost(f, p);
        if (rules->kind == ILU0) {
            return;
        }
    }
    if (near_zero) {
        f->pivots.near_zero = first_of(f->pivots.near_zero, i);
    }
    if (f->values[p] == 0) {
        f->pivots.zero = first_of(f->pivots.zero, i);
    }
}

static void factor_row(factorization *f, int i)
{
    for (int p = f->a->row_ptr[i]; p < f->a->row_ptr[i + 1] && f->a->columns[p] < i; ++p) {
        const int pivot = f->diagonal[f->a->columns[p]];
        if (pivot < 0 || f->values[pivot] == 0) {
            f->pivots.stopped = first_of(f->pivots.stopped, i);
            break;
        }
        if (f->rules->kind == ILU0) {
            eliminate(f, p);
        } else {
            eliminate_hermitian(f, i, p);
        }
    }
    f->diagonal[i] = f->slot[i];
    if (f->diagonal[i] < 0) {
        f->pivots.missing = first_of(f->pivots.missing, i);
    } else {
        finish_pivot(f, i, f->diagonal[i]);
    }
}

pivot_rows reference_factor(const pattern *a, const factor_rules *rules, estimate factors)
{
    const size_t scope = scope_open();
    factorization f = {a,
                       rules,
                       factors.values,
                       factors.bounds,
                       host_alloc(a->rows, sizeof(int)),
                       host_alloc(a->rows, sizeof(int)),
                       0,
                       NO_PIVOTS};
    for (int j = 0; j < a->rows; ++j) {
        f.slot[j] = -1;
    }
    for (int i = 0; i < a->rows; ++i) {
        f.error = sum_error(rules->roundoff, row_length(a, i));
        for (int p = a->row_ptr[i]; p < a->row_ptr[i + 1]; ++p) {
            const bool written = rules->kind == ILU0 || a->columns[p] <= i;
            f.bounds[p] = written ? f.error * magnitude(f.values[p]) : 0;
            f.slot[a->columns[p]] = p;
        }
        factor_row(&f, i);
        for (int p = a->row_ptr[i]; p < a->row_ptr[i + 1]; ++p) {
            f.slot[a->columns[p]] = -1;
        }
    }
    scope_close(scope);
    return f.pivots;
}
