// The contenders of the routines that time the preconditioner object. Each takes one of the structs
// here in the place of a started library.
#pragma once

#include "bench/contender.h"
#include "bench/host_factors.h"

// The analysis is the object's creation. A solve job applies it, and an ILU0 job updates it.
typedef struct {
    const workload *w; // of the job
    const char *words;
    const device_matrix *a;         // to factorize; or else
    const device_matrix *triangles; // two finished factors
    const void *new_values;         // for an update, whose factors must be those of w
    const host_factors *factors;    // for an apply, which must solve with them
} object_setup;

extern const contender object_contender;

// Another contender's solves with L and then U.
typedef struct {
    const workload *w;
    const contender *peer;
    void *library;
    const device_matrix *triangles;
    const host_factors *factors;
} two_solves_setup;

contender two_solves_contender(const contender *peer);

// Does not wait for the device.
bool create_from_setup(const object_setup *setup, baton_precond **object, failure *why);
