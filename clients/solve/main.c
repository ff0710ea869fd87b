#include "common/arguments.h"
#include "common/generators.h"
#include "solve/solver.h"

#include <baton.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: baton-solve [OPTION]... INPUT\n"
    "Solves A x = b in double precision, where b is A times a random vector. A Hermitian matrix\n"
    "with a positive diagonal gets CG with IC0, and any other BiCGStab with ILU0.\n"
    "\n"
    "INPUT is a Matrix Market file (plain or gzip; real, complex or pattern), or a "
    "generator:\n" GENERATOR_HELP
    "A pattern or a generator gets a full diagonal and diagonally dominant values.\n"
    "\n"
    "Options:\n"
    "  --preconditioner P  ic0, ilu0, ildlt0 or auto (default)\n"
    "  --method M          cg, bicgstab or auto (default)\n"
    "  --block B           group rows into dense B x B blocks; identity rows pad the last one\n"
    "  --tolerance T       stop when |b - A x| <= T |b| (default 1e-8)\n"
    "  --iterations N      give up after N iterations (default 5000)\n"
    "  --seed S            seed of the random vector (default 1)\n"
    "  --help              print this text\n"
    "\n"
    "Exit status: 0 on convergence; 1 for an unreadable input, a zero pivot, a breakdown or no\n"
    "convergence; 2 for bad options.\n";

typedef struct {
    const char *input;
    solver_options solver;
    bool help;
} settings;

enum { PRECONDITIONER = 2, METHOD, BLOCK, TOLERANCE, ITERATIONS, SEED, HELP };

static bool handle_argument(void *context, int option, const char *text, failure *why)
{
    static const char *const preconditioners[] = {"ic0", "ilu0", "ildlt0", "auto", NULL};
    static const char *const methods[] = {"cg", "bicgstab", "auto", NULL};
    settings *s = context;
    int choice = 0;
    bool parsed = true;
    switch (option) {
    case PRECONDITIONER:
        parsed = parse_choice(text, preconditioners, &choice, why);
        s->solver.preconditioner = (preconditioner_kind)choice;
        return parsed;
    case METHOD:
        parsed = parse_choice(text, methods, &choice, why);
        s->solver.method = (krylov_method)choice;
        return parsed;
    case BLOCK:
        return parse_count(text, 1, LARGEST_BLOCK, &s->solver.block, why);
    case TOLERANCE:
        return parse_amount(text, &s->solver.tolerance, why);
    case ITERATIONS:
        return parse_count(text, 1, INT_MAX, &s->solver.most_iterations, why);
    case SEED:
        return parse_count(text, 0, INT_MAX, &s->solver.seed, why);
    case HELP:
        s->help = true;
        return true;
    default:
        if (s->input) {
            return FAIL(why, "two inputs, '%s' and '%s'; give one", s->input, text);
        }
        s->input = text;
        return true;
    }
}

static bool parse_settings(int argc, char **argv, settings *s, failure *why)
{
    static const struct option options[] = {
        {"preconditioner", required_argument, NULL, PRECONDITIONER},
        {"method", required_argument, NULL, METHOD},
        {"block", required_argument, NULL, BLOCK},
        {"tolerance", required_argument, NULL, TOLERANCE},
        {"iterations", required_argument, NULL, ITERATIONS},
        {"seed", required_argument, NULL, SEED},
        {"help", no_argument, NULL, HELP},
        {0}};
    *s = (settings){.solver = default_solver_options};
    return parse_arguments(argc, argv, options, handle_argument, s, why) &&
           (s->input || s->help ||
            FAIL(why, "no input; name a file, or a generator such as s7:64"));
}

static void print_problem(const settings *s, const linear_system *system)
{
    static const char *const preconditioners[] = {"IC0", "ILU0", "ILDLT0"};
    static const char *const kinds[2][2] = {{"real", "real symmetric"},
                                            {"complex", "complex Hermitian"}};
    const sparse_matrix *a = &system->a;
    printf("matrix         %s: %d rows, %d entries, %s\n", s->input, a->rows, matrix_entries(a),
           kinds[a->is_complex][system->hermitian]);
    if (system->values_supplied) {
        printf("values         supplied, diagonally dominant, because the input is only a pattern");
        if (system->added_diagonals > 0) {
            printf("; %d diagonal entries added", system->added_diagonals);
        }
        printf("\n");
    }
    printf("solver         %s with %s", s->solver.method == METHOD_CG ? "CG" : "BiCGStab",
           preconditioners[s->solver.preconditioner]);
    if (s->solver.block > 0) {
        printf(" on blocks of %d", s->solver.block);
    }
    printf(", %s back end\n", baton_get_backend());
    fflush(stdout);
}

static void print_outcome(bool converged, krylov_progress progress, const stopwatch *watch)
{
    static const char *const phases[PHASE_COUNT] = {
        "input",         "set-up and upload", "analysis",
        "factorization", "triangular solves", "matrix products",
        "vector copies", "vector work (host)"};
    printf("iterations     %d, %s\n", progress.iterations,
           converged ? "converged" : "not converged");
    printf("true residual  %.2e\n", progress.residual);
    double total = 0;
    for (int k = 0; k < PHASE_COUNT; k++) {
        total += watch->seconds[k];
    }
    printf("time           %.2f ms\n", total * 1e3);
    for (int k = 0; k < PHASE_COUNT; k++) {
        printf("  %-20s %10.2f ms %4.0f%%\n", phases[k], watch->seconds[k] * 1e3,
               100 * watch->seconds[k] / total);
    }
    fflush(stdout);
}

static bool solve(settings *s, failure *why)
{
    stopwatch watch = {.last = wall_seconds()};
    linear_system system;
    device d = {0};
    bool solved = linear_system_load(&system, s->input, &s->solver, why);
    lap(&watch, PHASE_INPUT);
    if (solved) {
        print_problem(s, &system);
        krylov_progress progress = {.iterations = -1};
        solved = device_open(&d, why) &&
                 solve_on_device(&d, &system, &s->solver, &watch, &progress, why);
        if (progress.iterations >= 0) {
            print_outcome(solved, progress, &watch);
        }
        if (!solved && progress.iterations == s->solver.most_iterations) {
            describe_failure(why,
                             "%s; the residual is %.2e, and --iterations or --tolerance may help",
                             why->text, progress.residual);
        }
    }
    device_close(&d);
    linear_system_destroy(&system);
    return solved;
}

int main(int argc, char **argv)
{
    settings s;
    failure why;
    if (!parse_settings(argc, argv, &s, &why)) {
        fprintf(stderr, "baton-solve: %s\nSee baton-solve --help.\n", why.text);
        return EXIT_USAGE;
    }
    if (s.help) {
        fputs(help, stdout);
    } else if (!solve(&s, &why)) {
        fprintf(stderr, "baton-solve: %s: %s\n", s.input, why.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
