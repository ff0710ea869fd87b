// Symmetric patterns with a full diagonal.
#pragma once

#include "common/matrix.h"

// A point of a grid is coupled to those within `reach` along the first axis and within one along
// the others; without `corners`, along one axis at a time. Points are numbered along the first axis
// first.
typedef struct {
    int size[3];
    int reach;
    bool corners;
} grid;

// No row is longer than `row_length`.
bool generate_grid(grid g, double row_length, sparse_matrix *a, failure *why);

// The 5-point stencil on a square, or the 7-point one on a cube.
bool generate_star(int dimension, int side, sparse_matrix *a, failure *why);

// A row of the lower triangle depends on four random rows of the level before.
bool generate_levels(int width, int depth, sparse_matrix *a, failure *why);
