// Comparing an object with the textbook.
#pragma once

#include "precond/support/subject.h"
#include "precond/support/textbook.h"

// Compact storage keeps 20 bits of a fraction.
#define COMPACT_TOLERANCE 1e-5

// `tolerance` is relative to the largest number expected.
void expect_close(const char *what, const number *actual, const number *expected, size_t count,
                  double tolerance);

// What baton_precond_get_factor gives, once its form is checked.
dense exported_factor(const subject *s, baton_part part, const int **permutation);

// In both pattern and values.
void expect_same_factor(const char *what, const dense *actual, const dense *expected,
                        double tolerance);

// For random vectors.
void expect_solve(const subject *s, const factor_pair *factors, request q);

// The textbook's factors in the caller's order, with the pivots shared as the object's kind says.
factor_pair natural_factors(const subject *s, recipe how);

// The object's factors are the textbook's for the permutations that it reports, and an apply uses
// them. Returns the textbook's.
factor_pair expect_textbook(const subject *s, recipe how);

// The cheaper check, of an apply alone.
void expect_natural_apply(const subject *s, recipe how);

// `fallback` is NULL for none. Both may hold * and ?.
void expect_apply_kernel(const subject *s, const char *kernel, const char *fallback);
