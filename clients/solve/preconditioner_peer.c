#include "solve/preconditioner.h"

#include <stdlib.h>

typedef struct {
    const device_system *system;
    const contender *contender;
    device_matrix a;       // with the shift
    device_matrix factors; // its own values on a's pattern
    void *between;         // the solves; then a vector that stands in for r and z in their analyses
    void *factorization;
    void *solves[2];
} peer;

static bool factorize(const peer *p, void *task, failure *why)
{
    return hip_succeeded(hipMemcpyAsync(p->factors.values, p->a.values, values_bytes(&p->a),
                                        hipMemcpyDeviceToDevice, p->system->station->device.stream),
                         "copying", why) &&
           p->contender->take_values(task, why) && p->contender->run(task, why);
}

static bool update(void *state, failure *why)
{
    const peer *p = state;
    return factorize(p, p->factorization, why) && p->contender->take_values(p->solves[0], why) &&
           p->contender->take_values(p->solves[1], why);
}

static bool apply(void *state, double *r, double *z, failure *why)
{
    const peer *p = state;
    p->contender->set_vectors(p->solves[0], r, p->between);
    p->contender->set_vectors(p->solves[1], p->between, z);
    return p->contender->run(p->solves[0], why) && p->contender->run(p->solves[1], why);
}

static void close_task(const peer *p, void **task)
{
    if (*task) {
        p->contender->close(*task);
        *task = NULL;
    }
}

static void destroy(void *state)
{
    peer *p = state;
    close_task(p, &p->solves[1]);
    close_task(p, &p->solves[0]);
    close_task(p, &p->factorization);
    (void)hipFree(p->between);
    (void)hipFree(p->factors.values);
    device_matrix_destroy(&p->a);
    free(p);
}

// A short first run is repeated, since it may also have loaded a kernel.
static bool time_factorization(const peer *p, void *task, double *seconds, failure *why)
{
    const double long_enough = 0.02;
    const device *d = &p->system->station->device;
    *seconds = 0;
    for (int run = 0; run < 2 && *seconds < long_enough; run++) {
        const double start = wall_seconds();
        if (!factorize(p, task, why) || !device_wait(d, why)) {
            return false;
        }
        *seconds = wall_seconds() - start;
    }
    return true;
}

// Keeps the fastest of the library's policies.
static bool open_factorization(peer *p, const peer_factorization *how, failure *why)
{
    const job work = {.kind = how->factorization, .a = p->factors};
    const char *const *policies = p->contender->policies(&work);
    double best = INFINITY;
    describe_failure(why, "it lacks this factorization");
    for (int policy = 0; policies[policy]; policy++) {
        void *task = NULL;
        double seconds = 0;
        if (p->contender->open(how->library.state, &work, policy, &task, why) &&
            p->contender->analyse(task, why) && device_wait(&p->system->station->device, why) &&
            time_factorization(p, task, &seconds, why) && seconds < best) {
            close_task(p, &p->factorization);
            p->factorization = task;
            best = seconds;
        } else {
            close_task(p, &task);
        }
    }
    return p->factorization != NULL;
}

typedef struct {
    int unusable_row; // from 1, or 0
    bool any_negative;
} pivot_findings;

static void judge_pivots(const device_matrix *factors, const sparse_matrix *pattern,
                         const void *values, pivot_findings *found)
{
    const size_t block = (size_t)factors->block;
    *found = (pivot_findings){0};
    for (int row = scalar_rows(factors) - 1; row >= 0; row--) {
        const size_t at = (size_t)matrix_find(pattern, row / factors->block, row / factors->block);
        const number pivot = load_scalar(factors->type, values,
                                         at * block * block + (size_t)row % block * (block + 1));
        found->unusable_row =
            pivot == 0 || !is_finite_number(pivot) ? row + 1 : found->unusable_row;
        found->any_negative |= creal(pivot) < 0;
    }
}

// On the host, since not every library reports a negative pivot.
static bool inspect_pivots(const peer *p, pivot_findings *found, failure *why)
{
    station *where = p->system->station;
    const device_matrix *f = &p->factors;
    sparse_matrix pattern = {0};
    void *values = allocate(values_bytes(f), 1, why);
    const bool inspected =
        values && matrix_create(f->rows, f->rows, f->entries, false, &pattern, why) &&
        download_bytes(where, pattern.row_ptr, f->row_ptr, (f->rows + 1U) * sizeof(int), why) &&
        download_bytes(where, pattern.col_ind, f->col_ind, f->entries * sizeof(int), why) &&
        download_bytes(where, values, f->values, values_bytes(f), why);
    if (inspected) {
        judge_pivots(f, &pattern, values, found);
    }
    matrix_destroy(&pattern);
    free(values);
    return inspected;
}

static bool upload_shifted(const peer *p, const peer_factorization *how, device_matrix *copy,
                           failure *why)
{
    return upload_matrix(p->system->station, p->system->host,
                         (matrix_form){how->block, 0, how->shift}, copy, why);
}

// The tasks know the arrays, so those stay.
static bool change_shift(const peer *p, const peer_factorization *how, failure *why)
{
    device_matrix shifted;
    const bool changed =
        upload_shifted(p, how, &shifted, why) &&
        hip_succeeded(hipMemcpyAsync(p->a.values, shifted.values, values_bytes(&p->a),
                                     hipMemcpyDeviceToDevice, p->system->station->device.stream),
                      "copying", why) &&
        device_wait(&p->system->station->device, why);
    device_matrix_destroy(&shifted);
    return changed;
}

// The shifts are those that Baton's object tries.
static bool factorize_soundly(const peer *p, peer_factorization *how, failure *why)
{
    const double first_shift = 1e-3;
    const double last_shift = 1e3;
    pivot_findings found;
    while (factorize(p, p->factorization, why) && inspect_pivots(p, &found, why)) {
        if (!how->wants_positive_pivots || (found.unusable_row == 0 && !found.any_negative)) {
            return found.unusable_row == 0 || FAIL(why, "zero pivot in row %d", found.unusable_row);
        }
        if (how->shift > last_shift) {
            return FAIL(why, "no shift makes the pivots positive");
        }
        how->shift = fmax(2 * how->shift, first_shift);
        if (!change_shift(p, how, why)) {
            return false;
        }
    }
    return false;
}

static bool open_solves(peer *p, const peer_factorization *how, failure *why)
{
    const bool is_lu = how->factorization == JOB_ILU0;
    const size_t bytes = aligned_size((size_t)scalar_rows(&p->a) * type_size(p->a.type));
    p->between = device_allocate(2 * bytes, why);
    if (!p->between) {
        return false;
    }
    void *outer = (char *)p->between + bytes;
    const job solves[2] = {
        {JOB_SOLVE, p->factors, .unit = is_lu, .x = outer, .y = p->between},
        {JOB_SOLVE, p->factors, .upper = is_lu, .adjoint = !is_lu, .x = p->between, .y = outer}};
    for (int k = 0; k < 2; k++) {
        if (!p->contender->open(how->library.state, &solves[k], how->solve_policy, &p->solves[k],
                                why) ||
            !p->contender->analyse(p->solves[k], why)) {
            return false;
        }
    }
    return true;
}

// The solves come last, because a library may copy the factors when it analyses them.
bool create_peer(const device_system *s, peer_factorization *how, preconditioner *m, failure *why)
{
    peer *p = allocate(1, sizeof *p, why);
    *m = (preconditioner){.state = p, .update = update, .apply = apply, .destroy = destroy};
    if (!p) {
        return false;
    }
    *p = (peer){.system = s, .contender = how->library.contender};
    if (!upload_shifted(p, how, &p->a, why)) {
        return false;
    }
    p->factors = p->a;
    p->factors.values = device_allocate(values_bytes(&p->a), why);
    return p->factors.values && open_factorization(p, how, why) && factorize_soundly(p, how, why) &&
           open_solves(p, how, why) && device_wait(&s->station->device, why);
}
