#include "common/generators/stencils.h"

#include "common/generators/patterns.h"

// The highest speed is 1. The vortex turns about the z axis of the box from -1 to 1, has no
// divergence, and crosses no wall.
static double velocity(const stencil *s, int row, int axis)
{
    if (!s->recirculating) {
        return 1 / sqrt(s->dimension);
    }
    double at[3] = {0};
    for (int k = 0; k < s->dimension; k++, row /= s->side) {
        at[k] = 2.0 * (row % s->side + 1) / (s->side + 1) - 1;
    }
    const double turning[3] = {at[1] * (1 - at[0] * at[0]), -at[0] * (1 - at[1] * at[1]), 0};
    return turning[axis] * (1 - at[2] * at[2]);
}

// A neighbour beyond the boundary has no entry, but counts on the diagonal.
static void fill_row(const stencil *s, int row, sparse_matrix *a)
{
    double diagonal = 0;
    for (int axis = 0, stride = 1; axis < s->dimension; axis++, stride *= s->side) {
        const double diffusion = axis == 0 ? s->x_diffusion : 1;
        const double flow = s->peclet * velocity(s, row, axis);
        for (int step = -1; step <= 1; step += 2) {
            const double coupling = diffusion + fmax(0, -step * flow);
            const int place = row / stride % s->side + step;
            diagonal += coupling;
            if (place >= 0 && place < s->side) {
                a->values[matrix_find(a, row, row + step * stride)] = -coupling;
            }
        }
    }
    a->values[matrix_find(a, row, row)] = diagonal;
}

bool generate_stencil(const stencil *s, sparse_matrix *a, failure *why)
{
    if (!generate_star(s->dimension, s->side, a, why) || !matrix_add_values(a, why)) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        fill_row(s, row, a);
    }
    return true;
}
