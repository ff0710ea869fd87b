// Exact tests on a simplex: a triangle or a tetrahedron, given by its dimension + 1 corners.
#pragma once

#include "common/generators/points.h"

static inline __int128 determinant(int dimension, const int64_t *a, const int64_t *b,
                                   const int64_t *c)
{
    const int64_t area = a[0] * b[1] - a[1] * b[0];
    if (dimension == 2) {
        return area;
    }
    return (__int128)c[0] * (a[1] * b[2] - a[2] * b[1]) +
           (__int128)c[1] * (a[2] * b[0] - a[0] * b[2]) + (__int128)c[2] * area;
}

static inline void subtract_points(const point *p, const point *origin, int64_t difference[3])
{
    for (int axis = 0; axis < 3; axis++) {
        difference[axis] = p->at[axis] - origin->at[axis];
    }
}

// The sign of the volume, which swapping two corners changes.
static inline int orientation(int dimension, const point *const *corners)
{
    int64_t edges[3][3] = {{0}};
    for (int k = 0; k < dimension; k++) {
        subtract_points(corners[k + 1], corners[0], edges[k]);
    }
    const __int128 volume = determinant(dimension, edges[0], edges[1], edges[2]);
    return (volume > 0) - (volume < 0);
}

// Whether p lies strictly inside the sphere through a simplex of positive orientation. With p as
// the origin, the sum weights each corner's squared distance by p's barycentric coordinate for it.
static inline bool is_in_circumsphere(int dimension, const point *const *corners, const point *p)
{
    int64_t rays[4][3] = {{0}};
    for (int k = 0; k <= dimension; k++) {
        subtract_points(corners[k], p, rays[k]);
    }
    __int128 sum = 0;
    for (int k = 0; k <= dimension; k++) {
        const int64_t *r = rays[k];
        const int64_t square = r[0] * r[0] + r[1] * r[1] + r[2] * r[2];
        const __int128 others =
            determinant(dimension, rays[k <= 0], rays[1 + (k <= 1)], rays[2 + (k <= 2)]);
        sum += (k % 2 ? -square : square) * others;
    }
    return sum > 0;
}
