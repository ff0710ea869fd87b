#include "solve/settings.h"

#include "common/arguments.h"
#include "common/numbers.h"

#include <limits.h>

const char solve_help[] =
    "Usage: baton-solve [OPTION]... INPUT\n"
    "       baton-solve --compare [OPTION]... INPUT...\n"
    "Solves A x = b in double precision. A Hermitian matrix with a positive diagonal gets CG with\n"
    "IC0, and any other BiCGStab with ILU0.\n"
    "\n"
    "INPUT is a Matrix Market file (plain or gzip; real, complex or pattern), or a "
    "generator.\n" INPUT_HELP "\n"
    "A pattern gets a full diagonal, and values:\n"
    "  --pattern-values V  dominant (default): random, with a strongly dominant diagonal; or\n"
    "                      laplacian: -1, and on the diagonal the row's degree + 0.001\n"
    "\n"
    "Files, in Matrix Market form:\n"
    "  --rhs FILE          read b, one column (default: A times a random vector)\n"
    "  --solution FILE     write x, after convergence\n"
    "  --factors PREFIX    write PREFIX-L.mtx and, for ilu0 or ildlt0, PREFIX-U.mtx or "
    "PREFIX-D.mtx\n"
    "\n"
    "The solver:\n"
    "  --preconditioner P  ic0, ilu0, ildlt0 or auto (default)\n"
    "  --method M          cg, bicgstab, gmres or auto (default)\n"
    "  --restart N         GMRES's iterations between restarts (default 50)\n"
    "  --block B           group rows into dense B x B blocks; identity rows pad the last one\n"
    "  --tolerance T       stop when |b - A x| <= T |b| (default 1e-8)\n"
    "  --iterations N      give up after N iterations (default 5000)\n"
    "  --seed S            seed of the random vector (default 1)\n"
    "\n"
    "Past a bad pivot:\n"
    "  --shift S           factorize A + S diag(A). The default, auto, is 0, which IC0 raises "
    "until\n"
    "                      all its pivots are positive\n"
    "  --boost V           insert missing diagonal entries, and raise smaller pivots of ilu0 or\n"
    "                      ildlt0 to V times A's largest entry; start with " SUGGESTED_BOOST "\n"
    "\n"
    "Timing:\n"
    "  --profile           on a GPU, split the iterations' time by kind of work, which slows them\n"
    "  --compare           time whole runs, in the cuda build beside the same solver on cuSPARSE.\n"
    "                      An INPUT may also be a folder or a set\n"
    "  --time MS           with --compare, time to spend on repeating a run (default 100)\n"
    "  --timing-values     treat a file as a pattern, as baton-bench does\n"
    "  --help              print this text\n"
    "\n"
    "Exit status: 0 on convergence; 1 for a file that cannot be read or written, a zero pivot, a\n"
    "breakdown or no convergence; 2 for bad options.\n";

enum {
    RHS = 2,
    SOLUTION,
    FACTORS,
    PRECONDITIONER,
    METHOD,
    RESTART,
    BLOCK,
    TOLERANCE,
    ITERATIONS,
    SEED,
    SHIFT,
    BOOST,
    PROFILE,
    COMPARE,
    TIME,
    TIMING_VALUES,
    PATTERN_VALUES,
    HELP
};

static bool handle_solver_option(solver_options *o, int option, const char *text, failure *why)
{
    static const char *const preconditioners[] = {"ic0", "ilu0", "ildlt0", "auto", NULL};
    static const char *const methods[] = {"cg", "bicgstab", "gmres", "auto", NULL};
    static const char *const values[] = {"dominant", "laplacian", NULL};
    int choice = 0;
    bool parsed = true;
    switch (option) {
    case PRECONDITIONER:
        parsed = parse_choice(text, preconditioners, &choice, why);
        o->preconditioner = (preconditioner_kind)choice;
        return parsed;
    case METHOD:
        parsed = parse_choice(text, methods, &choice, why);
        o->method = (krylov_method)choice;
        return parsed;
    case PATTERN_VALUES:
        parsed = parse_choice(text, values, &choice, why);
        o->pattern_values = (supplied_values)choice;
        return parsed;
    case RESTART:
        return parse_count(text, 1, LONGEST_RESTART, &o->restart, why);
    case BLOCK:
        return parse_count(text, 1, LARGEST_BLOCK, &o->block, why);
    case TOLERANCE:
        return parse_amount(text, &o->tolerance, why);
    case ITERATIONS:
        return parse_count(text, 1, INT_MAX, &o->most_iterations, why);
    case SEED:
        return parse_count(text, 0, INT_MAX, &o->seed, why);
    case SHIFT:
        o->fixed_shift = !spells(text, "auto");
        return parse_amount(o->fixed_shift ? text : "0", &o->shift, why);
    default:
        return parse_amount(text, &o->boost, why);
    }
}

static bool handle_argument(void *context, int option, const char *text, failure *why)
{
    solve_settings *s = context;
    switch (option) {
    case 0:
        return input_list_add(&s->inputs, text, why);
    case RHS:
        s->solver.rhs = text;
        return true;
    case SOLUTION:
        s->solution = text;
        return true;
    case FACTORS:
        s->solver.factors = text;
        return true;
    case PROFILE:
        s->profile = true;
        return true;
    case COMPARE:
        s->compare = true;
        return true;
    case TIME:
        return parse_amount(text, &s->milliseconds, why);
    case TIMING_VALUES:
        s->solver.timing_values = true;
        return true;
    case HELP:
        s->help = true;
        return true;
    default:
        return handle_solver_option(&s->solver, option, text, why);
    }
}

static bool check_together(const solve_settings *s, failure *why)
{
    if (s->inputs.count == 0) {
        return FAIL(why, "no input; name a file, or a generator such as s7:64");
    }
    if (s->inputs.count > 1 && !s->compare) {
        return FAIL(why, "two inputs, '%s' and '%s'; give one, or use --compare",
                    s->inputs.names[0], s->inputs.names[1]);
    }
    if (s->compare && (s->solution || s->solver.factors || s->profile)) {
        return FAIL(why, "--compare does not go with --solution, --factors or --profile");
    }
    return s->solver.boost == 0 || s->solver.preconditioner != PRECONDITIONER_IC0 ||
           FAIL(why, "IC0 has no --boost; use --shift, or --preconditioner ildlt0");
}

bool parse_solve_settings(int argc, char **argv, solve_settings *s, failure *why)
{
    static const struct option options[] = {
        {"rhs", required_argument, NULL, RHS},
        {"solution", required_argument, NULL, SOLUTION},
        {"factors", required_argument, NULL, FACTORS},
        {"preconditioner", required_argument, NULL, PRECONDITIONER},
        {"method", required_argument, NULL, METHOD},
        {"restart", required_argument, NULL, RESTART},
        {"block", required_argument, NULL, BLOCK},
        {"tolerance", required_argument, NULL, TOLERANCE},
        {"iterations", required_argument, NULL, ITERATIONS},
        {"seed", required_argument, NULL, SEED},
        {"shift", required_argument, NULL, SHIFT},
        {"boost", required_argument, NULL, BOOST},
        {"profile", no_argument, NULL, PROFILE},
        {"compare", no_argument, NULL, COMPARE},
        {"time", required_argument, NULL, TIME},
        {"timing-values", no_argument, NULL, TIMING_VALUES},
        {"pattern-values", required_argument, NULL, PATTERN_VALUES},
        {"help", no_argument, NULL, HELP},
        {0}};
    *s = (solve_settings){.solver = default_solver_options, .milliseconds = 100};
    return parse_arguments(argc, argv, options, handle_argument, s, why) &&
           (s->help || check_together(s, why));
}
