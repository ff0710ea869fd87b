// Runs a method in cycles, each of which solves for a correction to x. Between them the host
// computes the true residual, keeps the best x, and decides whether to go on.
#include "solve/krylov.h"

#include "solve/methods.h"
#include "solve/vectors.h"

#include <stdlib.h>
#include <string.h>

// So many cycles in a row may fail to improve on the best x.
enum { MOST_FRUITLESS_CYCLES = 4 };

static vector_space space_in(const krylov_solver *s)
{
    return space_of(s->problem.system->host);
}

// Those that a cycle finds cleared. GMRES writes its basis before it reads it.
static size_t cleared_bytes(const krylov_solver *s)
{
    const int own[] = {[METHOD_CG] = CG_VECTORS, [METHOD_BICGSTAB] = BICGSTAB_VECTORS, 0};
    return (size_t)(3 + own[s->problem.method]) * s->stride * sizeof(double);
}

static bool clear_vectors(const krylov_solver *s)
{
    return hip_succeeded(hipMemsetAsync(s->x, 0, cleared_bytes(s), device_of(s)->stream),
                         "clearing", s->why);
}

static bool allocate_vectors(krylov_solver *s)
{
    const bool has_basis = s->problem.method == METHOD_GMRES;
    s->stride = aligned_size(space_doubles(space_in(s)) * sizeof(double)) / sizeof(double);
    const size_t basis = has_basis ? ((size_t)s->problem.restart + 1) * s->stride : 0;
    s->x = device_allocate(cleared_bytes(s) + basis * sizeof(double), s->why);
    if (!s->x) {
        return has_basis && FAIL(s->why, "%s; a smaller --restart needs less", s->why->text);
    }
    s->r = s->x + s->stride;
    s->z = s->r + s->stride;
    s->others = s->z + s->stride;
    return clear_vectors(s) && device_wait(device_of(s), s->why);
}

krylov_solver *krylov_open(const krylov_problem *problem, failure *why)
{
    krylov_solver *s = allocate(1, sizeof *s, why);
    if (!s) {
        return NULL;
    }
    *s = (krylov_solver){.problem = *problem, .why = why};
    const int rows = problem->system->host->rows;
    s->problem.restart = problem->restart < rows ? problem->restart : rows;
    if (!allocate_vectors(s) || (problem->method != METHOD_GMRES && !open_batches(s))) {
        krylov_close(s);
        return NULL;
    }
    return s;
}

void krylov_close(krylov_solver *s)
{
    if (s) {
        close_batches(s);
        (void)hipFree(s->x);
        free(s);
    }
}

// The host's side of a run.
typedef struct {
    double *x;
    double *residual;
    double scaled_b_norm;
    double relative; // the norms of that residual, over b's
    double row_scaled;
    int fruitless_cycles;
} iterate;

static bool run_cycle(krylov_solver *s, const double *residual)
{
    station *where = s->problem.system->station;
    stopwatch *watch = s->run->watch;
    const bool is_gmres = s->problem.method == METHOD_GMRES;
    const krylov_scalars start = {.rho = {s->residual * s->residual, 0}, .goal = s->goal * s->goal};
    if (!clear_vectors(s) ||
        !upload_bytes(where, s->r, residual, space_doubles(space_in(s)) * sizeof(double), s->why) ||
        !upload_bytes(where, s->problem.system->runner.space.scalars, &start, sizeof start,
                      s->why) ||
        !(is_gmres || prepare_batches(s)) ||
        !finish_lap(watch, &where->device, PHASE_TRANSFERS, s->why)) {
        return false;
    }
    const bool ran = is_gmres ? run_gmres(s) : run_batches(s);
    if (!finish_lap(watch, &where->device, watch->detailed ? PHASE_VECTORS : PHASE_ITERATIONS,
                    s->why)) {
        s->progress->end = END_IN_ERROR;
        return false;
    }
    return ran;
}

static bool correct(const krylov_solver *s, iterate *now)
{
    const sparse_matrix *a = s->problem.system->host;
    const size_t size = space_doubles(space_of(a));
    double *correction = now->residual;
    if (!download_bytes(s->problem.system->station, correction, s->x, size * sizeof(double),
                        s->why)) {
        return false;
    }
    lap(s->run->watch, PHASE_TRANSFERS);
    for (size_t k = 0; k < size; k++) {
        now->x[k] += correction[k];
    }
    residual_on_host(a, s->run->b, now->x, now->residual);
    now->relative = norm(space_of(a), now->residual) / s->b_norm;
    if (s->problem.judges_rows) {
        now->row_scaled = row_scaled_norm(a, now->residual) / now->scaled_b_norm;
    }
    lap(s->run->watch, PHASE_CHECKS);
    return true;
}

static bool note_true_residual(const krylov_solver *s, const iterate *now)
{
    if (!s->run->history) {
        return true;
    }
    history_row *row = history_at(s->run->history, s->progress->iterations, s->why);
    if (row) {
        row->true_residual = now->relative;
        row->row_scaled = now->row_scaled;
    }
    return row != NULL;
}

// The first residual that misses its bound, in the new x over the best.
static double ratio_to_best(const krylov_solver *s, const iterate *now)
{
    const double tolerance = s->problem.tolerance;
    if (s->progress->residual > tolerance) {
        return now->relative <= tolerance ? 0 : now->relative / s->progress->residual;
    }
    return now->relative <= tolerance ? now->row_scaled / s->progress->row_scaled : INFINITY;
}

// A cycle that met its goal should have gained much. One that was cut short may gain little.
static void keep_best(const krylov_solver *s, iterate *now, bool met_goal)
{
    const double ratio = ratio_to_best(s, now);
    if (ratio < 1) {
        memcpy(s->run->x, now->x, space_doubles(space_in(s)) * sizeof(double));
        s->progress->residual = now->relative;
        s->progress->row_scaled = now->row_scaled;
    }
    now->fruitless_cycles = ratio < (met_goal ? 0.9 : 1 - 1e-6) ? 0 : now->fruitless_cycles + 1;
}

static bool has_rows_in_doubt(const krylov_solver *s, double row_scaled)
{
    return row_scaled > ROW_SCALED_SLACK * fmax(s->problem.tolerance, DBL_EPSILON);
}

static bool is_solved(const krylov_solver *s)
{
    return s->progress->residual <= s->problem.tolerance &&
           !has_rows_in_doubt(s, s->progress->row_scaled);
}

// After a cycle that met its goal in vain, the next leaves room for rounding. No goal is so far
// down that the recurred residual would mean nothing there.
static void set_goal(krylov_solver *s, const iterate *now, bool met_goal)
{
    const double tolerance = s->problem.tolerance;
    double reduction = tolerance / now->relative;
    if (now->relative <= tolerance) {
        reduction = tolerance / now->row_scaled;
    }
    s->residual = now->relative * s->b_norm;
    s->goal = s->residual * fmax(met_goal ? reduction / 4 : reduction, DBL_EPSILON);
}

static bool may_go_on(krylov_solver *s, const iterate *now, bool met_goal)
{
    krylov_progress *p = s->progress;
    if (now->fruitless_cycles >= MOST_FRUITLESS_CYCLES) {
        p->end = met_goal ? END_AT_ROUNDING_LEVEL : END_STALLED;
        return FAIL(s->why, "the true residual stagnates after %d iterations", p->iterations);
    }
    if (p->iterations >= s->problem.most_iterations) {
        p->end = END_OF_ITERATIONS;
        return FAIL(s->why, "no convergence in %d iterations", p->iterations);
    }
    return true;
}

static void run_cycles(krylov_solver *s, iterate *now)
{
    krylov_progress *p = s->progress;
    bool met_goal = false;
    bool well = note_residual(s, s->b_norm) && note_true_residual(s, now);
    while (well && !is_solved(s) && may_go_on(s, now, met_goal)) {
        set_goal(s, now, met_goal);
        well = run_cycle(s, now->residual);
        if (!well && p->end != END_IN_BREAKDOWN) {
            return;
        }
        met_goal = s->residual <= s->goal;
        if (!correct(s, now) || !note_true_residual(s, now)) {
            p->end = END_IN_ERROR;
            return;
        }
        keep_best(s, now, met_goal);
    }
    if (is_solved(s)) {
        p->end = END_CONVERGED;
    } else if (p->residual <= s->problem.tolerance) {
        p->end = END_WITH_ROWS_IN_DOUBT;
    }
}

bool krylov_solve(krylov_solver *s, const krylov_run *run, krylov_progress *progress, failure *why)
{
    const size_t size = space_doubles(space_in(s));
    const bool judges_rows = s->problem.judges_rows;
    s->run = run;
    s->progress = progress;
    s->why = why;
    s->b_norm = norm(space_in(s), run->b);
    memset(run->x, 0, size * sizeof(double));
    if (s->b_norm == 0) {
        *progress = (krylov_progress){.end = END_CONVERGED};
        return true;
    }
    *progress = (krylov_progress){.residual = 1, .row_scaled = judges_rows ? 1 : NAN};
    iterate now = {.x = allocate(2 * size, sizeof(double), why),
                   .scaled_b_norm =
                       judges_rows ? row_scaled_norm(s->problem.system->host, run->b) : 1,
                   .relative = progress->residual,
                   .row_scaled = progress->row_scaled};
    if (!now.x) {
        return false;
    }
    now.residual = memcpy(now.x + size, run->b, size * sizeof(double));
    lap(run->watch, PHASE_CHECKS);
    run_cycles(s, &now);
    free(now.x);
    lap(run->watch, PHASE_CHECKS);
    return progress->end == END_CONVERGED || progress->end == END_WITH_ROWS_IN_DOUBT;
}
