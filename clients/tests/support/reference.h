// What the library must compute: sequential loops in long double over scalar CSR.
//
// Beside each result goes a first-order bound on the error of computing it in the working
// precision, with its terms summed in any order: (terms + 4) x roundoff x the sum of the terms'
// sizes, plus what the operands' own bounds pass on.
#pragma once

#include "support/number.h"
#include "support/pattern.h"

#include <limits.h>

#define NO_ROW INT_MAX

// Each is the first such row, or NO_ROW.
typedef struct {
    int missing;
    int zero;
    int near_zero;
    int stopped; // a factorization left this row at a zero or missing pivot
} pivot_rows;

#define NO_PIVOTS ((pivot_rows){NO_ROW, NO_ROW, NO_ROW, NO_ROW})

// `values` holds the input, and then the result.
typedef struct {
    number *values;
    double *bounds;
} estimate;

enum { MODE_TRIANGLE, MODE_DIAGONAL, MODE_MODULUS, MODE_COUNT };

typedef struct {
    double roundoff;
    bool upper;
    bool unit;
    bool transposed;
    bool conjugated;
    int mode;
    number alpha;
} solve_rules;

// y = alpha op(A)^-1 y
pivot_rows reference_solve(const pattern *a, const number *values, const solve_rules *rules,
                           estimate y);

typedef enum { ILU0, IC0, ILDLT0 } factor_kind;

typedef struct {
    double roundoff;
    factor_kind kind;
    double tolerance;
    bool boost;
    double boost_tolerance;
    number boost_value;
} factor_rules;

pivot_rows reference_factor(const pattern *a, const factor_rules *rules, estimate factors);

static inline int first_of(int row, int other)
{
    return row < other ? row : other;
}

static inline double sum_error(double roundoff, int terms)
{
    return (terms + 4) * roundoff;
}
