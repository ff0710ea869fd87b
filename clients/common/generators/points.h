// Points of the unit square or cube. Coordinates are integers, so that geometric tests are exact.
#pragma once

#include "common/failure.h"

#include <stdint.h>

typedef struct {
    int32_t at[3];
} point;

typedef struct {
    int dimension; // 2 or 3
    int count;
    point *points;
} point_cloud;

// A coordinate is below 2 to this power: the most for which the test of a point against a
// circumsphere, a polynomial of degree dimension + 2, fits in 128 bits.
static inline int coordinate_bits(int dimension)
{
    return 120 / (dimension + 2);
}

// Uniformly random, the same in every run, and sorted along a Morton curve. The caller frees the
// points.
bool scatter_points(int dimension, int count, point_cloud *cloud, failure *why);
