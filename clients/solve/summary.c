#include "solve/summary.h"

#include "common/progress.h"

#include <baton.h>
#include <ctype.h>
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
    printf("matrix         %s: %d rows, %d entries, %s\n", input, system->rows, system->entries,
           kinds[a->is_complex][system->hermitian]);
    print_values(system, options);
    fflush(stdout);
}

static void print_kind(const baton_precond_info *info)
{
    if (!info) {
        printf("Jacobi");
        return;
    }
    for (const char *letter = info->kind; *letter; letter++) {
        putchar(toupper(*letter));
    }
    printf(info->fill == INT32_MAX ? "(complete)"
           : info->fill < 0        ? "(strong)"
           : info->fill > 0        ? "(%d)"
                                   : "%d",
           info->fill);
}

void print_solver(const solver *s)
{
    const baton_precond_info *info = s->m.info;
    clear_progress();
    printf("solver         %s", method_name(s->options.method));
    if (s->options.method == METHOD_GMRES) {
        printf("(%d)", s->options.restart);
    }
    printf(" with ");
    print_kind(info);
    if (info && s->options.block > 0) {
        printf(" on blocks of %d", s->options.block);
    }
    printf(", %s back end\n", baton_get_backend());
    if (info) {
        printf("preconditioner %s\n", info->summary);
    }
    if (info && info->shift > 0) {
        printf("shift          %g of the diagonal\n", info->shift);
    }
    if (info && info->negative_pivots > 0) {
        printf("pivots         %lld negative\n", (long long)info->negative_pivots);
    }
    fflush(stdout);
}

void print_outcome(const linear_system *system, const solver_options *options,
                   const krylov_progress *progress)
{
    const char *verdict = progress->end == END_CONVERGED ? "converged"
                          : progress->end == END_WITH_ROWS_IN_DOUBT
                              ? "converged, but not in the row-scaled residual"
                              : "not converged";
    clear_progress();
    printf("iterations     %d, %s\n", progress->iterations, verdict);
    printf("true residual  %.2e\n", progress->residual);
    printf("row-scaled     %.2e\n", progress->row_scaled);
    if (!options->rhs) {
        const double error = error_in_solution(system, options->seed);
        const double least_alarming = 0.01;
        const bool misleads = progress->end == END_CONVERGED && error > least_alarming &&
                              progress->residual < least_alarming * least_alarming;
        printf("error in x     %.2e%s\n", error,
               misleads ? ": A is ill-conditioned, so try a smaller --tolerance" : "");
    }
    fflush(stdout);
}

void print_times(const stopwatch *watch)
{
    static const char *const phases[PHASE_COUNT] = {
        "input",           "start and clean-up", "transfers",
        "factorization",   "iterating",          "triangular solves",
        "matrix products", "vector work",        "checks on the host",
        "output"};
    const double total = seconds_in(watch, PHASE_INPUT, PHASE_OUTPUT);
    clear_progress();
    printf("time           %.2f ms\n", total * 1e3);
    for (int k = 0; k < PHASE_COUNT; k++) {
        if (watch->seconds[k] > 0) {
            printf("  %-20s %10.2f ms %4.0f%%\n", phases[k], watch->seconds[k] * 1e3,
                   100 * watch->seconds[k] / total);
        }
    }
    fflush(stdout);
}
