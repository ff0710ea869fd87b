#include "solve/summary.h"

#include "common/progress.h"

#include <baton.h>
#include <stdio.h>

static void print_values(const linear_system *system, const solver_options *options)
{
    if (system->values_supplied) {
        printf("values         supplied, %s, because %s",
               options->pattern_values == VALUES_LAPLACIAN ? "a Laplacian" : "diagonally dominant",
               options->timing_values ? "of --timing-values" : "the input is only a pattern");
    } else if (options->boost > 0) {
        printf("boost          pivots have a modulus of at least %.3g",
               options->boost * system->largest_entry);
    } else {
        return;
    }
    if (system->added_diagonals > 0) {
        printf("; %d diagonal entries added", system->added_diagonals);
    }
    printf("\n");
}

void print_problem(const char *input, const linear_system *system, const solver_options *options)
{
    static const char *const kinds[2][2] = {{"real", "real symmetric"},
                                            {"complex", "complex Hermitian"}};
    const sparse_matrix *a = &system->a;
    clear_progress();
    printf("matrix         %s: %d rows, %d entries, %s\n", input, a->rows, matrix_entries(a),
           kinds[a->is_complex][system->hermitian]);
    print_values(system, options);
    printf("solver         %s", method_name(options));
    if (options->method == METHOD_GMRES) {
        printf("(%d)", options->restart);
    }
    printf(" with %s", preconditioner_name(options));
    if (options->block > 0) {
        printf(" on blocks of %d", options->block);
    }
    printf(", %s back end\n", baton_get_backend());
    fflush(stdout);
}

static void print_pivots(const factor_outcome *f)
{
    if (f->negative > 0) {
        printf("pivots         %d negative, the first in row %d\n", f->negative,
               f->first_negative_row + 1);
    }
    if (f->retries > 0) {
        printf("shift          %g of the diagonal, in retry %d, because of %s pivots\n", f->shift,
               f->retries, f->negative > 0 ? "negative" : "zero");
    } else if (f->shift > 0) {
        printf("shift          %g of the diagonal\n", f->shift);
    }
}

static void print_times(const stopwatch *watch)
{
    static const char *const phases[PHASE_COUNT] = {
        "input",     "start and clean-up", "transfers",       "analysis",    "factorization",
        "iterating", "triangular solves",  "matrix products", "vector work", "checks on the host",
        "output"};
    const double total = seconds_in(watch, PHASE_INPUT, PHASE_OUTPUT);
    printf("time           %.2f ms\n", total * 1e3);
    for (int k = 0; k < PHASE_COUNT; k++) {
        if (watch->seconds[k] > 0) {
            printf("  %-20s %10.2f ms %4.0f%%\n", phases[k], watch->seconds[k] * 1e3,
                   100 * watch->seconds[k] / total);
        }
    }
}

void print_outcome(const solve_outcome *outcome, bool converged, const stopwatch *watch)
{
    clear_progress();
    print_pivots(&outcome->factors);
    if (outcome->iterated) {
        printf("iterations     %d, %s\n", outcome->progress.iterations,
               converged ? "converged" : "not converged");
        printf("true residual  %.2e\n", outcome->progress.residual);
        print_times(watch);
    }
    fflush(stdout);
}
