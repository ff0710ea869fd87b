// The reference: ILU(k) by levels of fill as in Saad's book, and substitution. Of a Hermitian
// matrix it gives L and D L^H, so it is IC(k) too.
#pragma once

#include "precond/support/dense.h"

#include <baton/precond.h>

// (L U)(i, j) stands for A(rows[i], columns[j]).
typedef struct {
    dense lower;
    dense upper;
    const int *rows;
    const int *columns;
} factor_pair;

typedef struct {
    int fill;     // counted in blocks
    double shift; // the diagonal is multiplied by 1 + shift
    double floor; // no pivot's modulus stays below it
    bool mirrors_pivots;
} recipe;

// L has a unit diagonal.
factor_pair textbook_factors(const dense *a, const int *rows, const int *columns, recipe how);

// Turns L and D L^H into L sqrt(D) and its conjugate transpose.
void share_pivots(factor_pair *factors);

// Between the two parts, a vector is numbered like the columns.
number *textbook_solve(const factor_pair *factors, baton_part part, baton_operation operation,
                       const number *r);
