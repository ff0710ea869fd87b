// Diffusion with a rough coefficient, on the Delaunay mesh of random points in the unit square or
// cube. The matrix is symmetric and positive definite. docs/inputs.md defines its values.
#pragma once

#include "common/matrix.h"

typedef enum { NUMBERING_RCM, NUMBERING_MORTON } mesh_numbering;

bool generate_mesh(int dimension, int points, mesh_numbering numbering, sparse_matrix *a,
                   failure *why);
