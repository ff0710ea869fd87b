#include "solve/settings.h"

#include "common/arguments.h"
#include "common/numbers.h"

#include <limits.h>

const char solve_help[] =
    "Usage: baton-solve [OPTION]... [NAME=VALUE]... INPUT\n"
    "       baton-solve --compare [OPTION]... [NAME=VALUE]... INPUT...\n"
    "Solves A x = b in double precision, with Baton's preconditioner object. A Hermitian matrix\n"
    "with a positive diagonal gets CG, and any other BiCGStab.\n"
    "\n"
    "INPUT is a Matrix Market file (plain or gzip; real, complex or pattern), or a "
    "generator.\n" INPUT_HELP "\n"
    "A pattern gets a full diagonal, and values:\n"
    "  --pattern-values V  dominant (default): random, with a strongly dominant diagonal; or\n"
    "                      laplacian: -1, and on the diagonal the row's degree + 0.001\n"
    "  --timing-values     treat a file as a pattern, as baton-bench does\n"
    "\n"
    "Files:\n"
    "  --rhs FILE          read b, one column (default: A times a random vector)\n"
    "  --solution FILE     write x, after convergence or once rounding stops the progress\n"
    "  --factors PREFIX    write PREFIX-L.mtx and so on; like ic0 or ilu0, it keeps the order\n"
    "  --history FILE      write the residuals by iteration: a plot if FILE ends in .svg, or CSV\n"
    "  --write-matrix FILE write A, with any supplied values and padding, and do not solve\n"
    "\n"
    "The preconditioner:\n"
    "  NAME=VALUE          an option of the object, as in C: fill=1, ordering=natural,\n"
    "                      kind=ilu, matching=on, shift=0.1 and others. It overrides a flag\n"
    "  --preconditioner P  auto (default); jacobi; or ic0, ilu0 or ildlt0, in the given order\n"
    "  --block B           group rows into dense B x B blocks; further rows pad the last one\n"
    "  --shift S           factorize A + S diag(A), and go on past a negative pivot; or auto\n"
    "  --boost V           raise smaller pivots of ilu0 or ildlt0 to V times A's largest entry\n"
    "\n"
    "The solver:\n"
    "  --method M          cg, bicgstab, gmres or auto (default)\n"
    "  --restart N         GMRES's iterations between restarts (default 50)\n"
    "  --tolerance T       stop when |b - A x| <= T |b| (default 1e-8), and when the same holds\n"
    "                      for 100 T with each row scaled to a largest entry of 1\n"
    "  --iterations N      give up after N iterations (default 5000; with --compare 20000)\n"
    "  --seed S            seed of the random vector (default 1)\n"
    "  --profile           on a GPU, split the iterations' time by kind of work, slowing them\n"
    "  --no-graph          on a GPU, launch each kernel by itself\n"
    "\n"
    "Time to solution:\n"
    "  --compare           time one update and the iterations, beside Jacobi and cuSPARSE or\n"
    "                      MKL. An INPUT may also be a folder or a set\n"
    "  --try WORDS         add a column for Baton with these further options; may be repeated\n"
    "  --patience F        stop a peer's run at F times the best peer's time (default 1.5;\n"
    "                      0 for never)\n"
    "  --time MS           time to spend on repeating a run (default 100)\n"
    "  --no-peer           leave out cuSPARSE or MKL\n"
    "  --verbose           describe every run on standard error\n"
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
    HISTORY,
    WRITE_MATRIX,
    NO_GRAPH,
    TRY,
    PATIENCE,
    NO_PEER,
    VERBOSE,
    HELP
};

static bool handle_solver_option(solver_options *o, int option, const char *text, failure *why)
{
    static const char *const preconditioners[] = {"ic0", "ilu0", "ildlt0", "jacobi", "auto", NULL};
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

static bool add_try(solve_settings *s, const char *text, failure *why)
{
    if (s->try_count == MOST_TRIES) {
        return FAIL(why, "more than %d of them", MOST_TRIES);
    }
    s->tries[s->try_count++] = text;
    return true;
}

static bool handle_argument(void *context, int option, const char *text, failure *why)
{
    solve_settings *s = context;
    s->has_iterations |= option == ITERATIONS;
    bool *const switches[HELP + 1] = {[PROFILE] = &s->profile,
                                      [COMPARE] = &s->compare,
                                      [TIMING_VALUES] = &s->solver.timing_values,
                                      [NO_GRAPH] = &s->solver.without_graphs,
                                      [NO_PEER] = &s->without_peer,
                                      [VERBOSE] = &s->verbose,
                                      [HELP] = &s->help};
    const char **const paths[HELP + 1] = {[RHS] = &s->solver.rhs,
                                          [SOLUTION] = &s->solution,
                                          [FACTORS] = &s->solver.factors,
                                          [HISTORY] = &s->history,
                                          [WRITE_MATRIX] = &s->matrix_copy};
    if (switches[option]) {
        *switches[option] = true;
        return true;
    }
    if (paths[option]) {
        *paths[option] = text;
        return true;
    }
    switch (option) {
    case 0:
        return is_option_word(text) ? add_words(&s->solver.words, text, why)
                                    : input_list_add(&s->inputs, text, why);
    case TIME:
        return parse_amount(text, &s->milliseconds, why);
    case PATIENCE:
        return parse_amount(text, &s->patience, why) &&
               (s->patience == 0 || s->patience >= 1 ||
                FAIL(why, "below 1 it could stop the best peer"));
    case TRY:
        return add_try(s, text, why);
    default:
        return handle_solver_option(&s->solver, option, text, why);
    }
}

static bool check_preconditioner(const solve_settings *s, failure *why)
{
    const solver_options *o = &s->solver;
    if (o->preconditioner == PRECONDITIONER_JACOBI &&
        (o->words.text[0] || o->fixed_shift || o->boost > 0 || o->factors || s->compare)) {
        return FAIL(why, "jacobi does not go with NAME=VALUE, --shift, --boost, --factors or "
                         "--compare");
    }
    if (o->boost > 0 && o->preconditioner == PRECONDITIONER_IC0) {
        return FAIL(why, "IC0 has no --boost; use --shift, or --preconditioner ildlt0");
    }
    for (int k = -1; k < s->try_count; k++) {
        option_words words;
        if (!words_for_object(o, &words, why) || (k >= 0 && !add_words(&words, s->tries[k], why)) ||
            !check_words(words.text, why)) {
            return false;
        }
    }
    return true;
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
    if (s->compare && (s->solution || s->solver.factors || s->history || s->profile)) {
        return FAIL(why,
                    "--compare does not go with --solution, --factors, --history or --profile");
    }
    if (s->matrix_copy && (s->compare || s->solution || s->solver.factors || s->history)) {
        return FAIL(why, "--write-matrix does not go with --compare, --solution, --factors or "
                         "--history");
    }
    if (!s->compare && (s->try_count > 0 || s->without_peer || s->verbose)) {
        return FAIL(why, "--try, --no-peer and --verbose need --compare");
    }
    return check_preconditioner(s, why);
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
        {"history", required_argument, NULL, HISTORY},
        {"write-matrix", required_argument, NULL, WRITE_MATRIX},
        {"no-graph", no_argument, NULL, NO_GRAPH},
        {"try", required_argument, NULL, TRY},
        {"patience", required_argument, NULL, PATIENCE},
        {"no-peer", no_argument, NULL, NO_PEER},
        {"verbose", no_argument, NULL, VERBOSE},
        {"help", no_argument, NULL, HELP},
        {0}};
    *s = (solve_settings){.solver = default_solver_options, .milliseconds = 100, .patience = 1.5};
    if (!parse_arguments(argc, argv, options, handle_argument, s, why)) {
        return false;
    }
    if (s->compare && !s->has_iterations) {
        s->solver.most_iterations *= 4; // Jacobi needs them on large meshes
    }
    return s->help || check_together(s, why);
}
