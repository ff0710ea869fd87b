// Symmetric patterns with a full diagonal, by name: chain:N, band:N:W, lev:W:D, s5:N, s7:N, s27:N.
#pragma once

#include "common/matrix.h"

#define GENERATOR_HELP                                                                             \
    "  chain:N    tridiagonal, N rows\n"                                                           \
    "  band:N:W   N rows, half-bandwidth W\n"                                                      \
    "  lev:W:D    D levels of W rows; a row depends on four random rows of the level before\n"     \
    "  s5:N       5-point stencil on an N x N grid\n"                                              \
    "  s7:N       7-point stencil on an N x N x N grid\n"                                          \
    "  s27:N      27-point stencil on an N x N x N grid\n"

// The ten matrices of the benchmark's generated set, then NULL.
extern const char *const generated_set[];

// Whether the name starts with a generator's word and a colon.
bool is_generator(const char *name);

bool generate_pattern(const char *name, sparse_matrix *a, failure *why);
