// What a Krylov method needs of a preconditioner, and the three that baton-solve has.
#pragma once

#include "bench/contender.h"
#include "common/precond_calls.h"
#include "solve/system.h"

// Both functions work in the order of the station's stream, and need not wait for it.
typedef struct {
    void *state;
    bool (*update)(void *state, failure *why); // from the same values, with the analysis kept
    bool (*apply)(void *state, double *r, double *z, failure *why);
    void (*destroy)(void *state);
    const double *inverse_diagonal; // Jacobi has this for `apply`
    double create_seconds;          // without the upload of the matrix
    baton_precond *object;          // Baton's alone
    const baton_precond_info *info; // likewise
} preconditioner;

// Each leaves `m` to be destroyed, after a failure too. `block` is 0 for CSR.
bool create_jacobi(const device_system *s, preconditioner *m, failure *why);
bool create_object(const device_system *s, int block, const char *words, preconditioner *m,
                   failure *why);

typedef struct {
    const contender *contender;
    void *state; // from its `start`
} library;

typedef struct {
    library library;
    job_kind factorization; // ILU0 or IC0
    int solve_policy;
    int block;
    bool wants_positive_pivots;
    double shift; // ILU0 raises it until it has them
} peer_factorization;

// A factorization and two triangular solves of another library. A has all its diagonal entries.
bool create_peer(const device_system *s, peer_factorization *how, preconditioner *m, failure *why);

static inline void preconditioner_destroy(preconditioner *m)
{
    if (m->state) {
        m->destroy(m->state);
    }
    *m = (preconditioner){0};
}
