// Conjugate gradients on a Poisson problem, with and without the preconditioner A ~ L L^T of
// csric0. The vectors stay on the host, to need no BLAS; an application would keep them on the
// device. An argument replaces the diagonal's 4: with 1.5 the matrix is indefinite, and is refused.
#include "sample.h"

#include <stdbool.h>
#include <string.h>

enum { SIDE = 64, ROWS = SIDE * SIDE, ENTRIES = (5 * ROWS) - (4 * SIDE) };

static const rocsparse_operation plain = rocsparse_operation_none;
static const rocsparse_operation transposed = rocsparse_operation_transpose;
static const rocsparse_analysis_policy reuse = rocsparse_analysis_policy_reuse;
static const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
static const double zero = 0, one = 1;

static rocsparse_handle handle;
static rocsparse_mat_descr descr; // a new one means the lower triangle, with a stored diagonal
static rocsparse_mat_info info;
static int *row_ptr, *col_ind; // this and the rest are on the device
static double *a, *l, *in, *out;
static void *buffer;

static void upload_five_point_stencil(double diagonal)
{
    static int starts[ROWS + 1], columns[ENTRIES];
    static double values[ENTRIES];
    int count = 0;
    for (int row = 0; row < ROWS; row++) {
        const int x = row % SIDE, y = row / SIDE;
        const int neighbours[] = {row - SIDE, row - 1, row, row + 1, row + SIDE};
        const bool inside[] = {y > 0, x > 0, true, x < SIDE - 1, y < SIDE - 1};
        for (int k = 0; k < 5; k++) {
            if (inside[k]) {
                columns[count] = neighbours[k];
                values[count++] = neighbours[k] == row ? diagonal : -1;
            }
        }
        starts[row + 1] = count;
    }
    row_ptr = device_copy(starts, sizeof starts);
    col_ind = device_copy(columns, sizeof columns);
    a = device_copy(values, sizeof values);
    l = device_copy(values, sizeof values);
}

// One info and one buffer serve the factorization and both solves.
static void factorize(void)
{
    size_t bytes = 0;
    CHECK(rocsparse_dcsric0_buffer_size(handle, ROWS, ENTRIES, descr, l, row_ptr, col_ind, info,
                                        &bytes));
    buffer = device_alloc(bytes);
    CHECK(rocsparse_dcsric0_analysis(handle, ROWS, ENTRIES, descr, l, row_ptr, col_ind, info, reuse,
                                     policy, buffer));
    CHECK(rocsparse_dcsrsv_analysis(handle, plain, ROWS, ENTRIES, descr, l, row_ptr, col_ind, info,
                                    reuse, policy, buffer));
    CHECK(rocsparse_dcsrsv_analysis(handle, transposed, ROWS, ENTRIES, descr, l, row_ptr, col_ind,
                                    info, reuse, policy, buffer));
    CHECK(
        rocsparse_dcsric0(handle, ROWS, ENTRIES, descr, l, row_ptr, col_ind, info, policy, buffer));

    // IC0 can meet a negative pivot even in a definite matrix, and csric0_zero_pivot does not
    // report one. This query does, and succeeds either way, so it is the row that tells.
    int row = -1;
    CHECK(rocsparse_csric0_singular_pivot(handle, info, &row));
    if (row >= 0) {
        fprintf(stderr, "IC0's pivot in row %d is not positive; enlarge the diagonal\n", row);
        exit(EXIT_FAILURE);
    }
}

static void multiply(const double *x, double *y)
{
    CHECK(hipMemcpy(in, x, ROWS * sizeof *x, hipMemcpyHostToDevice));
    CHECK(rocsparse_dcsrmv(handle, plain, ROWS, ROWS, ENTRIES, &one, descr, a, row_ptr, col_ind,
                           NULL, in, &zero, out));
    CHECK(hipMemcpy(y, out, ROWS * sizeof *y, hipMemcpyDeviceToHost));
}

static void apply_ic0(const double *r, double *z)
{
    CHECK(hipMemcpy(in, r, ROWS * sizeof *r, hipMemcpyHostToDevice));
    CHECK(rocsparse_dcsrsv_solve(handle, plain, ROWS, ENTRIES, &one, descr, l, row_ptr, col_ind,
                                 info, in, out, policy, buffer));
    CHECK(rocsparse_dcsrsv_solve(handle, transposed, ROWS, ENTRIES, &one, descr, l, row_ptr,
                                 col_ind, info, out, in, policy, buffer));
    CHECK(hipMemcpy(z, in, ROWS * sizeof *z, hipMemcpyDeviceToHost));
}

static void apply_nothing(const double *r, double *z)
{
    memcpy(z, r, ROWS * sizeof *z);
}

static double dot(const double *x, const double *y)
{
    double sum = 0;
    for (int i = 0; i < ROWS; i++) {
        sum += x[i] * y[i];
    }
    return sum;
}

// Returns the iterations that it took to cut the residual by 1e10.
static int cg(void (*precondition)(const double *, double *), const double *b, double *x)
{
    static double r[ROWS], z[ROWS], p[ROWS], q[ROWS];
    memset(x, 0, sizeof r);
    memcpy(r, b, sizeof r);
    precondition(r, p);
    double rz = dot(r, p);
    int iterations = 0;
    for (; dot(r, r) > 1e-20 * dot(b, b) && iterations < ROWS; iterations++) {
        multiply(p, q);
        const double step = rz / dot(p, q);
        for (int i = 0; i < ROWS; i++) {
            x[i] += step * p[i];
            r[i] -= step * q[i];
        }
        precondition(r, z);
        const double previous = rz;
        rz = dot(r, z);
        for (int i = 0; i < ROWS; i++) {
            p[i] = z[i] + (rz / previous * p[i]);
        }
    }
    return iterations;
}

int main(int argc, char **argv)
{
    static double solution[ROWS], b[ROWS], x[ROWS];
    handle = create_handle();
    CHECK(rocsparse_create_mat_descr(&descr));
    CHECK(rocsparse_create_mat_info(&info));
    in = device_alloc(sizeof x);
    out = device_alloc(sizeof x);
    upload_five_point_stencil(argc > 1 ? strtod(argv[1], NULL) : 4);
    factorize();

    for (int i = 0; i < ROWS; i++) {
        solution[i] = 1 + (i % 7);
    }
    multiply(solution, b);
    const int without = cg(apply_nothing, b, x);
    const int with = cg(apply_ic0, b, x);
    const double error = largest_error(x, solution, ROWS);
    printf("CG takes %d iterations with IC0 and %d without; error %.1e\n", with, without, error);

    CHECK(rocsparse_destroy_mat_info(info));
    CHECK(rocsparse_destroy_mat_descr(descr));
    CHECK(rocsparse_destroy_handle(handle));
    device_free((void *[]){row_ptr, col_ind, a, l, in, out, buffer, NULL});
    return error < 1e-6 && 2 * with < without ? EXIT_SUCCESS : EXIT_FAILURE;
}
