// Finite differences on a square or cube, with zero boundary values: diffusion, and convection by
// first-order upwinding. Rows are scaled so that unit diffusion gives -1 off the diagonal.
#pragma once

#include "common/matrix.h"

typedef struct {
    int dimension; // 2 or 3
    int side;
    double x_diffusion; // along the other axes it is 1
    double peclet;      // the highest speed times the grid's spacing, over the unit diffusion
    bool recirculating; // or else the flow is uniform, along the main diagonal
} stencil;

bool generate_stencil(const stencil *s, sparse_matrix *a, failure *why);
