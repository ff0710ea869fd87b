// How to solve. The command line's options have the same names.
#pragma once

#include "solve/krylov.h"

typedef enum {
    PRECONDITIONER_IC0, // these three are in the caller's order
    PRECONDITIONER_ILU0,
    PRECONDITIONER_ILDLT0,
    PRECONDITIONER_JACOBI,
    PRECONDITIONER_AUTO
} preconditioner_kind;

typedef enum { VALUES_DOMINANT, VALUES_LAPLACIAN } supplied_values;

typedef struct {
    preconditioner_kind preconditioner;
    option_words words;
    krylov_method method;
    int restart;
    int block; // 0 for CSR
    int seed;
    int most_iterations;
    double tolerance;
    bool fixed_shift;
    double shift;
    double boost; // relative to the matrix's largest entry
    bool timing_values;
    bool without_graphs;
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

// The object's options: what the flags stand for, then the words, which so have the last say.
bool words_for_object(const solver_options *o, option_words *words, failure *why);

const char *method_name(krylov_method method);
