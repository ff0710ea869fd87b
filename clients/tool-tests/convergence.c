// baton-convergence-test FOLDER: on each matrix, baton-solve's solver must converge if the same
// Krylov method does with a sequential reference preconditioner.
#include "common/input.h"
#include "solve/solver.h"
#include "tool-tests/reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77 };

typedef struct {
    int required;
    int failed;
} score;

static bool solve_with_reference(station *where, linear_system *s, const solver_options *options,
                                 krylov_progress *progress, failure *why)
{
    reference r = {.a = &s->a, .cholesky = options->preconditioner == PRECONDITIONER_IC0};
    stopwatch watch = {0};
    krylov_problem problem = describe_problem(where, s, options, &watch);
    problem.multiply = reference_multiply;
    problem.precondition = reference_precondition;
    problem.context = &r;
    const bool solved =
        reference_factorize(&r, why) && krylov_solve(&problem, s->b, s->x, progress, why);
    reference_destroy(&r);
    return solved;
}

static void print_side(const char *side, bool solved, krylov_progress progress, const failure *why)
{
    if (solved) {
        printf("  %s: %4d iterations, %.1e", side, progress.iterations, progress.residual);
    } else {
        printf("  %s: %s", side, why->text);
    }
}

static void compare(station *where, const library *baton, const char *input, score *total)
{
    const char *slash = strrchr(input, '/');
    printf("%-30s", slash ? slash + 1 : input);
    solver_options options = default_solver_options;
    linear_system system;
    failure why;
    if (linear_system_load(&system, input, &options, &why)) {
        krylov_progress progress = {0};
        stopwatch watch = {0};
        solve_outcome outcome;
        const bool required = solve_with_reference(where, &system, &options, &progress, &why);
        print_side("reference", required, progress, &why);
        const bool solved =
            solve_on_device(where, baton, &system, &options, &watch, &outcome, &why);
        print_side("Baton", solved, outcome.progress, &why);
        printf("%s\n", required && !solved ? "  FAILED" : "");
        total->required += required;
        total->failed += required && !solved;
    } else {
        printf("  %s  FAILED\n", why.text);
        total->failed++;
    }
    fflush(stdout);
    linear_system_destroy(&system);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: baton-convergence-test FOLDER\n");
        return EXIT_FAILURE;
    }
    failure why = {"the folder is not there"};
    station where = {0};
    const library baton = {.contender = &baton_contender, .state = &where.device};
    input_list inputs = {0};
    int status = EXIT_SKIPPED;
    if (access(argv[1], R_OK) != 0 || !station_open(&where, &why)) {
        printf("Skipped %s: %s\n", argv[1], why.text);
    } else if (!input_list_add(&inputs, argv[1], &why)) {
        printf("%s\n", why.text);
        status = EXIT_FAILURE;
    } else {
        score total = {0};
        for (size_t k = 0; k < inputs.count; k++) {
            compare(&where, &baton, inputs.names[k], &total);
        }
        printf("%zu matrices; the reference converged on %d; %d failed\n", inputs.count,
               total.required, total.failed);
        status = total.required > 0 && total.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    input_list_destroy(&inputs);
    station_close(&where);
    return status;
}
