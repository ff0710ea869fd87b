#include "solve/factors.h"

#include "common/progress.h"

// IC0 stores the root of the pivot's modulus, so the sign has to be computed again.
static double pivot_of(const device_system *s, const sparse_matrix *factors, double shift, int row)
{
    const int diagonal =
        matrix_lower_bound(factors, factors->row_ptr[row], factors->row_ptr[row + 1], row);
    if (s->kind != PRECONDITIONER_IC0) {
        return creal(factors->values[diagonal]);
    }
    double pivot = creal(s->host->values[matrix_find(s->host, row, row)]) * (1 + shift);
    for (int at = factors->row_ptr[row]; at < diagonal; at++) {
        pivot -= creal(factors->values[at] * conj(factors->values[at]));
    }
    return pivot;
}

static bool count_negative_pivots(const device_system *s, factor_outcome *found, failure *why)
{
    sparse_matrix factors;
    const bool downloaded = system_download_factors(s, &factors, why);
    for (int row = factors.rows - 1; downloaded && row >= 0; row--) {
        if (pivot_of(s, &factors, found->shift, row) < 0) {
            found->negative++;
            found->first_negative_row = row;
        }
    }
    matrix_destroy(&factors);
    return downloaded;
}

// The library names IC0's first negative pivot in CSR. Their number, and those of BSR and ILDLT0,
// take a look at the factors.
static bool attempt(device_system *s, stopwatch *watch, factor_outcome *found, int64_t *zero_row,
                    failure *why)
{
    pivot_rows rows;
    show_progress(found->shift > 0 ? "factorizing with a shift of %g" : "factorizing",
                  found->shift);
    if (!system_factorize(s, found->shift, &rows, why)) {
        return false;
    }
    lap(watch, PHASE_FACTORIZATION);
    *zero_row = rows.zero;
    found->negative = 0;
    const bool may_have_some = s->kind == PRECONDITIONER_IC0 ? rows.negative >= 0 || s->a.blocked
                                                             : s->kind == PRECONDITIONER_ILDLT0;
    if (may_have_some && rows.zero < 0 && !count_negative_pivots(s, found, why)) {
        return false;
    }
    if (rows.negative >= 0 && found->negative == 0) {
        found->negative = 1;
        found->first_negative_row = (int)rows.negative;
    }
    lap(watch, PHASE_CHECKS);
    return true;
}

static bool explain_zero_pivot(const device_system *s, int row, failure *why)
{
    const char *boost = s->boost > 0 ? "a larger --boost" : "--boost " SUGGESTED_BOOST;
    const char *cure = s->kind == PRECONDITIONER_IC0 ? "--shift auto" : boost;
    if (s->a.block > 1) {
        return FAIL(why, "zero pivot in block row %d, which starts at row %d; try %s", row + 1,
                    row * s->a.block + 1, cure);
    }
    const int at = matrix_find(s->host, row, row);
    const char *cause = at < 0                     ? "the row has no diagonal entry"
                        : s->host->values[at] == 0 ? "the diagonal entry is zero"
                                                   : "elimination cancels the diagonal entry";
    return FAIL(why, "zero pivot in row %d: %s; try %s", row + 1, cause, cure);
}

bool factorize(device_system *s, const solver_options *options, stopwatch *watch,
               factor_outcome *outcome, failure *why)
{
    const double first_shift = 1e-3;
    int64_t zero_row = -1;
    *outcome = (factor_outcome){.shift = options->shift};
    if (!attempt(s, watch, outcome, &zero_row, why)) {
        return false;
    }
    const bool may_retry = s->kind == PRECONDITIONER_IC0 && !options->fixed_shift;
    for (factor_outcome latest = *outcome; may_retry && (latest.negative > 0 || zero_row >= 0);) {
        // With this shift a definite matrix, scaled to a unit diagonal, is diagonally dominant.
        if (latest.shift > s->host->rows) {
            return FAIL(why,
                        "IC0 fails even with a shift of %g, so the matrix is not positive "
                        "definite; try --preconditioner ildlt0 --method gmres",
                        latest.shift);
        }
        latest.shift = outcome->shift = ldexp(first_shift, outcome->retries++);
        if (!attempt(s, watch, &latest, &zero_row, why)) {
            return false;
        }
    }
    return zero_row < 0 || explain_zero_pivot(s, (int)zero_row, why);
}
