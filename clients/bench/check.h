// Checks a job's result against the definition, entry by entry, to a bound that follows from the
// precision: a solve by its residual, a factorization by the product of its factors on the pattern.
#pragma once

#include "bench/workload.h"

typedef struct {
    int rows_checked; // block rows; a seeded sample where the matrix is huge
    int wrong_row;    // the first such block row, or NO_WRONG_ROW
} verdict;

enum { NO_WRONG_ROW = INT32_MAX };

// False only if the check could not be made.
bool check_solve(const job *work, const workload *w, verdict *v, failure *why);
bool check_factors(const job *work, const workload *w, verdict *v, failure *why);

// The k-th of `count` ascending rows, one from each equal share of the rows. The last row, on which
// the most depends, is among them.
static inline int sampled_row(int rows, int count, int k)
{
    const int64_t begin = (int64_t)rows * k / count;
    const int64_t end = (int64_t)rows * (k + 1) / count;
    const uint64_t offset = random_bits((uint64_t)k) % (uint64_t)(end - begin);
    return k == count - 1 ? rows - 1 : (int)(begin + (int64_t)offset);
}

// A sum that should cancel, and the sum of its terms' magnitudes.
typedef struct {
    number sum;
    double scale;
} balance;

static inline void balance_add(balance *b, number term)
{
    b->sum += term;
    b->scale += magnitude(term);
}

// The bound of a sum of so many rounded terms, with room for complex products, a reciprocal, and
// the check's own rounding. False for NaN and infinity.
static inline bool balance_holds(balance b, double terms, scalar_type type)
{
    return isfinite(b.scale) && magnitude(b.sum) <= 2 * (terms + 8) * type_epsilon(type) * b.scale;
}
