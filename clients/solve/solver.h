// One run of the solver on a system, without files and printing.
#pragma once

#include "solve/linear_system.h"

// The preconditioner that the options ask for. Destroy it after a failure too.
bool create_preconditioner(const device_system *s, const solver_options *options, preconditioner *m,
                           failure *why);

// What `auto` means with this preconditioner.
krylov_method settle_method(const linear_system *s, const solver_options *options,
                            const preconditioner *m);

krylov_problem describe_problem(const device_system *s, const preconditioner *m,
                                const solver_options *options);

typedef struct {
    solver_options options; // with the method settled
    device_system system;
    preconditioner m;
} solver;

// Destroy the solver after a failure too. It must stay where it is.
bool solver_set_up(solver *s, station *where, const linear_system *system,
                   const solver_options *options, stopwatch *watch, failure *why);
void solver_destroy(solver *s);

// From b on the host to x there. A failure names the option to try. `history` may be NULL.
bool solver_run(const solver *s, linear_system *system, stopwatch *watch, residual_history *history,
                krylov_progress *progress, failure *why);
