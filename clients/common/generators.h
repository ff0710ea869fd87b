// Matrices by name, such as s7:64. Each has a symmetric pattern with a full diagonal.
#pragma once

#include "common/matrix.h"

#define GENERATOR_HELP                                                                             \
    "Generators of patterns:\n"                                                                    \
    "  chain:N             tridiagonal, N rows\n"                                                  \
    "  band:N:W            N rows, half-bandwidth W\n"                                             \
    "  lev:W:D             D levels of W rows; a row depends on four random rows of the level "    \
    "before\n"                                                                                     \
    "  s5:N                5-point stencil on an N x N grid\n"                                     \
    "  s7:N, s27:N         7- and 27-point stencils on an N x N x N grid\n"                        \
    "Generators with values. For the 7-point stencil, write 7 for 5:\n"                            \
    "  poisson5:N          Poisson's equation\n"                                                   \
    "  aniso5:N:R          diffusion that is R times as strong along x\n"                          \
    "  wind5:N:P           convection and diffusion in a uniform flow, of cell Peclet number P\n"  \
    "  vortex5:N:P         the same in a recirculating flow\n"                                     \
    "  triangles:N:ORDER   diffusion on the Delaunay mesh of N random points; ORDER is rcm or "    \
    "morton\n"                                                                                     \
    "  tetrahedra:N:ORDER  the same in a cube\n"

// The sets that the command line calls "generated" and "large". Each ends with NULL.
extern const char *const generated_set[];
extern const char *const large_set[];

// Whether the name starts with a generator's word and a colon.
bool is_generator(const char *name);

// A failure leaves a zeroed matrix.
bool generate_matrix(const char *name, sparse_matrix *a, failure *why);
