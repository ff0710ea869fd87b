// The Delaunay triangulation, in two or three dimensions.
#pragma once

#include "common/generators/points.h"
#include "common/matrix.h"

// Gives a pattern with a row for each triangle or tetrahedron, whose columns are its corners, in no
// order. Needs more points than dimensions, and is fast if they are sorted along a curve.
bool triangulate(const point_cloud *cloud, sparse_matrix *simplices, failure *why);
