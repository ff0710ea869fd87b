#include "common/generators/mesh.h"

#include "common/generators/cuthill_mckee.h"
#include "common/generators/delaunay.h"
#include "common/matrix_algebra.h"
#include "common/random.h"

#include <stdlib.h>

typedef struct {
    double at[3];
    double coefficient;
} vertex;

// 10 to the power of a standard normal number, which the Box-Muller transform makes.
static double cell_coefficient(int cell)
{
    const uint64_t key = (UINT64_C(1) << 40U) + 2 * (uint64_t)cell; // beyond the points' keys
    const double radial = (double)((random_bits(key) >> 11U) + 1) * 0x1p-53;
    const double turns = (double)(random_bits(key + 1) >> 11U) * 0x1p-53;
    return pow(10, sqrt(-2 * log(radial)) * cos(2 * acos(-1) * turns));
}

static vertex make_vertex(const point_cloud *cloud, int index)
{
    enum { CELLS_A_SIDE = 16 };
    vertex v = {0};
    int cell = 0;
    for (int axis = cloud->dimension - 1; axis >= 0; axis--) {
        v.at[axis] = ldexp(cloud->points[index].at[axis], -coordinate_bits(cloud->dimension));
        cell = cell * CELLS_A_SIDE + (int)(v.at[axis] * CELLS_A_SIDE);
    }
    v.coefficient = cell_coefficient(cell);
    return v;
}

static double distance(const vertex *v, const vertex *w)
{
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        square += (v->at[axis] - w->at[axis]) * (v->at[axis] - w->at[axis]);
    }
    return sqrt(square);
}

static double mean_edge_length(const sparse_matrix *a, const vertex *vertices)
{
    double sum = 0;
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            sum += distance(&vertices[row], &vertices[a->col_ind[at]]);
        }
    }
    return sum / (matrix_entries(a) - a->rows);
}

static double edge_weight(const vertex *v, const vertex *w, double mean_length)
{
    const double harmonic_mean = 2 / (1 / v->coefficient + 1 / w->coefficient);
    return harmonic_mean / (distance(v, w) / mean_length + 0.05);
}

// The points near x = 0 are tied to zero, or the matrix would be singular. A small mesh may have
// none there, so its leftmost point always counts.
static void assemble(const vertex *vertices, sparse_matrix *a)
{
    const double mean_length = mean_edge_length(a, vertices);
    double leftmost = 1;
    for (int row = 0; row < a->rows; row++) {
        leftmost = fmin(leftmost, vertices[row].at[0]);
    }
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        const vertex *v = &vertices[row];
        double diagonal = v->at[0] < 0.02 || v->at[0] == leftmost ? v->coefficient : 0;
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            if (a->col_ind[at] != row) {
                const double weight = edge_weight(v, &vertices[a->col_ind[at]], mean_length);
                a->values[at] = -weight;
                diagonal += weight;
            }
        }
        a->values[matrix_find(a, row, row)] = diagonal;
    }
}

// Two points are coupled if they are corners of one simplex.
static bool connect_points(const point_cloud *cloud, sparse_matrix *a, failure *why)
{
    sparse_matrix simplices;
    sparse_matrix around_points = {0};
    const bool done = triangulate(cloud, &simplices, why) &&
                      matrix_transpose(&simplices, NULL, &around_points, why) &&
                      multiply_patterns(&around_points, &simplices, a, why);
    matrix_destroy(&simplices);
    matrix_destroy(&around_points);
    return done;
}

// Row k is the point order[k], or without an order the point k.
static bool give_values(const point_cloud *cloud, const int *order, sparse_matrix *a, failure *why)
{
    vertex *vertices = allocate((size_t)a->rows, sizeof(vertex), why);
    const bool done = vertices && matrix_add_values(a, why);
    if (done) {
        for (int row = 0; row < a->rows; row++) {
            vertices[row] = make_vertex(cloud, order ? order[row] : row);
        }
        assemble(vertices, a);
    }
    free(vertices);
    return done;
}

bool generate_mesh(int dimension, int points, mesh_numbering numbering, sparse_matrix *a,
                   failure *why)
{
    enum { MOST_POINTS = 50000000 }; // the corners of their simplices need 32-bit indices
    if (points <= dimension || points > MOST_POINTS) {
        return FAIL(why, "a mesh has from %d to %d points", dimension + 1, MOST_POINTS);
    }
    point_cloud cloud;
    int *order = NULL;
    bool done = scatter_points(dimension, points, &cloud, why) && connect_points(&cloud, a, why);
    if (done && numbering == NUMBERING_RCM) {
        order = reverse_cuthill_mckee(a, why);
        done = order && matrix_renumber(a, order, why);
    }
    done = done && give_values(&cloud, order, a, why);
    free(order);
    free(cloud.points);
    return done;
}
