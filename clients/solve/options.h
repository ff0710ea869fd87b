// How to solve. The command line's options have the same names.
#pragma once

#include "solve/krylov.h"
#include "solve/system.h"

#define SUGGESTED_BOOST "1e-4"

typedef enum { VALUES_DOMINANT, VALUES_LAPLACIAN } supplied_values;

typedef struct {
    preconditioner_kind preconditioner;
    krylov_method method;
    int restart;
    int block; // 0 for CSR
    int seed;
    int most_iterations;
    double tolerance;
    bool fixed_shift; // or else IC0 finds one
    double shift;
    double boost; // relative to the matrix's largest entry
    bool timing_values;
    supplied_values pattern_values;
    const char *rhs;     // a path, or NULL
    const char *factors; // the start of their paths, or NULL
} solver_options;

static const solver_options default_solver_options = {.preconditioner = PRECONDITIONER_AUTO,
                                                      .method = METHOD_AUTO,
                                                      .restart = 50,
                                                      .seed = 1,
                                                      .most_iterations = 5000,
                                                      .tolerance = 1e-8};

static inline const char *method_name(const solver_options *o)
{
    static const char *const names[] = {"CG", "BiCGStab", "GMRES", "auto"};
    return names[o->method];
}

static inline const char *preconditioner_name(const solver_options *o)
{
    static const char *const names[] = {"IC0", "ILU0", "ILDLT0", "auto"};
    return names[o->preconditioner];
}
