// Matrices of any size, given by a formula. Their numbers are small integers, so every order of
// summation gives the same, exact result, and any row can be made or checked by itself.
//
// F has the pattern, and symmetric values. It is the matrix of the solves, and what each
// factorization must make of its input.
#pragma once

#include "support/reference.h"

typedef struct {
    const char *name;
    int rows;
    int gap;        // between the diagonal and the nearest entry
    int reach;      // entries on one side of the diagonal
    bool symmetric; // otherwise nothing lies above the diagonal
    int hub;        // a full row and column instead of the above, or NO_ROW
} formula;

// Consecutive columns.
typedef struct {
    int first;
    int end;
} span;

span formula_lower(const formula *f, int row);
span formula_upper(const formula *f, int row);

static inline int span_length(span s)
{
    return s.end > s.first ? s.end - s.first : 0;
}

int formula_entry(int row, int column);
int formula_unfactored(const formula *f, factor_kind kind, int row, int column);
int formula_solution(int row);
int formula_right_side(const formula *f, bool upper, int row);
