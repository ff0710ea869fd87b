#include "tool-tests/suites.h"

#include "common/generators/delaunay.h"
#include "common/generators/predicates.h"
#include "common/input.h"
#include "common/matrix_algebra.h"

#include <stdlib.h>
#include <string.h>

static sparse_matrix loaded(const char *name)
{
    sparse_matrix a;
    failure why;
    assert_true(load_input(name, &a, &why));
    return a;
}

static double entry(const sparse_matrix *a, int row, int col)
{
    const int at = matrix_find(a, row, col);
    return at < 0 ? 0 : creal(a->values[at]);
}

static void stencils_have_their_coefficients(void **state)
{
    (void)state;
    const double r2 = sqrt(2);
    const double r3 = sqrt(3);
    // On a grid of three points a side, which lie at -0.5, 0 and 0.5 in the vortex's box.
    const struct {
        const char *name;
        int row;
        double diagonal, below[3], above[3]; // 0 beyond the boundary
    } cases[] = {{"poisson5:3", 0, 4, {0, 0}, {-1, -1}},
                 {"poisson7:3", 13, 6, {-1, -1, -1}, {-1, -1, -1}},
                 {"aniso5:3:100", 4, 202, {-100, -1}, {-100, -1}},
                 {"aniso7:3:0.5", 26, 5, {-0.5, -1, -1}, {0, 0, 0}},
                 {"wind5:3:2", 4, 4 + 2 * r2, {-1 - r2, -1 - r2}, {-1, -1}},
                 {"wind7:3:3", 13, 6 + 3 * r3, {-1 - r3, -1 - r3, -1 - r3}, {-1, -1, -1}},
                 {"vortex5:3:8", 4, 4, {-1, -1}, {-1, -1}},
                 {"vortex5:3:8", 1, 8, {-1, 0}, {-5, -1}},
                 {"vortex5:3:8", 8, 10, {-4, -1}, {0, 0}},
                 {"vortex7:3:8", 3, 9, {0, -4, 0}, {-1, -1, -1}}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        sparse_matrix a = loaded(cases[k].name);
        const int row = cases[k].row;
        assert_true(fabs(entry(&a, row, row) - cases[k].diagonal) < 1e-14);
        for (int axis = 0, stride = 1; axis < 3; axis++, stride *= 3) {
            assert_true(fabs(entry(&a, row, row - stride) - cases[k].below[axis]) < 1e-14);
            assert_true(fabs(entry(&a, row, row + stride) - cases[k].above[axis]) < 1e-14);
        }
        matrix_destroy(&a);
    }
}

// The corners of the largest right-angled simplex, whose circumsphere passes through the other
// corners of the box.
static void the_circumsphere_test_is_exact(void **state)
{
    (void)state;
    for (int dimension = 2; dimension <= 3; dimension++) {
        const int32_t far = (1 << coordinate_bits(dimension)) - 2;
        const int32_t top = dimension == 3 ? far : 0;
        const point *const corners[] = {&(point){{0}}, &(point){{far}}, &(point){{0, far}},
                                        &(point){{0, 0, far}}};
        assert_int_equal(orientation(dimension, corners), 1);
        for (int step = -1; step <= 1; step++) {
            const point p = {{far + step, far, top}};
            assert_int_equal(is_in_circumsphere(dimension, corners, &p), step < 0);
        }
    }
}

// Asserts that the circumsphere is empty. Returns the number of faces that have no point beyond
// them.
static int check_simplex(const point_cloud *cloud, const int *indices)
{
    const int dimension = cloud->dimension;
    const point *corners[4];
    for (int k = 0; k < 4; k++) {
        corners[k] = &cloud->points[indices[k % (dimension + 1)]];
    }
    assert_int_equal(orientation(dimension, corners), 1);
    for (int p = 0; p < cloud->count; p++) {
        assert_false(is_in_circumsphere(dimension, corners, &cloud->points[p]));
    }
    int hull_faces = 0;
    for (int face = 0; face <= dimension; face++) {
        bool on_hull = true;
        for (int p = 0; p < cloud->count && on_hull; p++) {
            corners[face] = &cloud->points[p];
            on_hull = orientation(dimension, corners) >= 0;
        }
        corners[face] = &cloud->points[indices[face]];
        hull_faces += on_hull;
    }
    return hull_faces;
}

// Euler's formula holds only if the simplices fill the hull, and every point is a corner.
static void check_triangulation(const point_cloud *cloud)
{
    sparse_matrix simplices;
    sparse_matrix around_points;
    sparse_matrix graph;
    failure why;
    assert_true(triangulate(cloud, &simplices, &why));
    assert_true(matrix_transpose(&simplices, NULL, &around_points, &why));
    assert_true(multiply_patterns(&around_points, &simplices, &graph, &why));
    int hull_faces = 0;
    for (int s = 0; s < simplices.rows; s++) {
        hull_faces += check_simplex(cloud, simplices.col_ind + simplices.row_ptr[s]);
    }
    const int edges = (matrix_entries(&graph) - cloud->count) / 2;
    const int faces = (matrix_entries(&simplices) + hull_faces) / 2;
    if (cloud->dimension == 2) {
        assert_int_equal(faces, edges);
        assert_int_equal(cloud->count - edges + simplices.rows, 1);
    } else {
        assert_int_equal(cloud->count - edges + faces - simplices.rows, 1);
    }
    matrix_destroy(&simplices);
    matrix_destroy(&around_points);
    matrix_destroy(&graph);
}

static void random_points_get_a_delaunay_mesh(void **state)
{
    (void)state;
    const int counts[] = {4, 5, 9, 65, 600};
    for (size_t k = 0; k < 2 * COUNT(counts); k++) {
        point_cloud cloud;
        failure why;
        assert_true(scatter_points(2 + (int)(k % 2), counts[k / 2], &cloud, &why));
        check_triangulation(&cloud);
        free(cloud.points);
    }
}

// Many of its points lie in one plane, or on one sphere.
static void a_lattice_gets_a_delaunay_mesh(void **state)
{
    (void)state;
    enum { SIDE = 5 };
    point points[SIDE * SIDE * SIDE] = {{{0}}, {{1}}, {{0, 1}}};
    for (int dimension = 2; dimension <= 3; dimension++) {
        point_cloud cloud = {dimension, dimension + 1, points};
        points[3] = (point){{0, 0, 1}};
        for (int k = 0; k < SIDE * SIDE * (dimension == 3 ? SIDE : 1); k++) {
            const point p = {{k % SIDE, k / SIDE % SIDE, k / SIDE / SIDE}};
            if (p.at[0] + p.at[1] + p.at[2] > 1) {
                points[cloud.count++] = p;
            }
        }
        check_triangulation(&cloud);
    }
}

static void points_follow_the_morton_curve(void **state)
{
    (void)state;
    for (int dimension = 2; dimension <= 3; dimension++) {
        point_cloud cloud;
        failure why;
        assert_true(scatter_points(dimension, 1000, &cloud, &why));
        const int bits = coordinate_bits(dimension);
        for (int k = 0, last_key = 0; k < cloud.count; k++) {
            int key = 0;
            for (int digit = 10 * dimension - 1; digit >= 0; digit--) {
                const int32_t leading = cloud.points[k].at[digit % dimension] >> (bits - 10);
                key = 2 * key + (leading >> digit / dimension & 1);
            }
            assert_true(key >= last_key);
            last_key = key;
        }
        free(cloud.points);
    }
}

typedef struct {
    int bandwidth;
    int tied_rows; // whose sum is positive
    double trace;
} mesh_summary;

static mesh_summary summarize_mesh(const char *name)
{
    sparse_matrix a = loaded(name);
    mesh_summary m = {0};
    for (int row = 0; row < a.rows; row++) {
        double sum = 0;
        for (int at = a.row_ptr[row]; at < a.row_ptr[row + 1]; at++) {
            const int col = a.col_ind[at];
            assert_true(a.values[at] == entry(&a, col, row));
            assert_true((creal(a.values[at]) > 0) == (col == row));
            m.bandwidth = col - row > m.bandwidth ? col - row : m.bandwidth;
            sum += creal(a.values[at]);
        }
        const double rounding = 1e-13 * entry(&a, row, row);
        assert_true(sum > -rounding);
        m.tied_rows += sum > rounding;
        m.trace += entry(&a, row, row);
    }
    matrix_destroy(&a);
    return m;
}

static void a_mesh_is_one_definite_matrix_in_both_numberings(void **state)
{
    (void)state;
    const char *const names[][2] = {{"triangles:5000:rcm", "triangles:5000:morton"},
                                    {"tetrahedra:5000:rcm", "tetrahedra:5000:morton"}};
    for (size_t k = 0; k < COUNT(names); k++) {
        const mesh_summary rcm = summarize_mesh(names[k][0]);
        const mesh_summary morton = summarize_mesh(names[k][1]);
        assert_true(fabs(rcm.trace / morton.trace - 1) < 1e-12);
        assert_int_equal(rcm.tied_rows, morton.tied_rows);
        assert_in_range(rcm.tied_rows, 70, 130); // 2% of the points
        assert_true(3 * rcm.bandwidth < morton.bandwidth);
    }
    assert_int_equal(summarize_mesh("triangles:3:rcm").tied_rows, 1);
}

static void squaring_adds_zeros_two_steps_away(void **state)
{
    (void)state;
    enum { SIDE = 5 };
    sparse_matrix a = loaded("vortex5:5:3");
    sparse_matrix square = loaded("squared:vortex5:5:3");
    for (int row = 0; row < a.rows; row++) {
        for (int col = 0; col < a.rows; col++) {
            const int steps = abs(row % SIDE - col % SIDE) + abs(row / SIDE - col / SIDE);
            assert_int_equal(matrix_find(&square, row, col) >= 0, steps <= 2);
            assert_true(entry(&square, row, col) == entry(&a, row, col));
        }
    }
    matrix_destroy(&a);
    matrix_destroy(&square);
}

#ifdef BATON_HAS_AMD
// The pattern must be what dense elimination makes of the entries that are not zero.
static void complete_factors_have_exactly_the_fill(void **state)
{
    (void)state;
    enum { SIDE = 12, ROWS = SIDE * SIDE };
    static bool filled[ROWS][ROWS];
    sparse_matrix a = loaded("lu:poisson5:12");
    int nonzeros = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < ROWS; col++) {
            nonzeros += filled[row][col] = entry(&a, row, col) != 0;
            for (int pivot = 0; pivot < row && pivot < col; pivot++) {
                filled[row][col] |= filled[row][pivot] && filled[pivot][col];
            }
            assert_int_equal(matrix_find(&a, row, col) >= 0, filled[row][col]);
        }
    }
    assert_int_equal(nonzeros, 5 * ROWS - 4 * SIDE);
    const int band_entries = 2 * SIDE * (ROWS - SIDE); // about the fill of the natural order
    assert_true(matrix_entries(&a) < band_entries * 3 / 4);
    matrix_destroy(&a);
}
#endif

static void a_set_passes_its_modifiers_on(void **state)
{
    (void)state;
    input_list list = {0};
    failure why;
    assert_true(input_list_add(&list, "squared:large", &why));
    assert_int_equal(list.count, 6);
    assert_string_equal(list.names[0], "squared:poisson5:1024");
    for (size_t k = 0; k < list.count; k++) {
        assert_null(input_path(list.names[k]));
    }
    input_list_destroy(&list);
}

int run_generator_tests(void)
{
    const struct CMUnitTest generators[] = {
        cmocka_unit_test(stencils_have_their_coefficients),
        cmocka_unit_test(the_circumsphere_test_is_exact),
        cmocka_unit_test(random_points_get_a_delaunay_mesh),
        cmocka_unit_test(a_lattice_gets_a_delaunay_mesh),
        cmocka_unit_test(points_follow_the_morton_curve),
        cmocka_unit_test(a_mesh_is_one_definite_matrix_in_both_numberings),
        cmocka_unit_test(squaring_adds_zeros_two_steps_away),
#ifdef BATON_HAS_AMD
        cmocka_unit_test(complete_factors_have_exactly_the_fill),
#endif
        cmocka_unit_test(a_set_passes_its_modifiers_on),
    };
    return cmocka_run_group_tests(generators, NULL, NULL);
}
