// Captures bsrilu0 and its two solves in a graph, then launches it for one matrix after another.
// The matrices are block tridiagonal, so ILU0 drops nothing and the solves give A^-1 b.
#include "sample.h"

#include <stdbool.h>

enum { DIM = 3, BLOCK_ROWS = 200, BLOCKS = (3 * BLOCK_ROWS) - 2 };
enum { ROWS = BLOCK_ROWS * DIM, VALUES = BLOCKS * DIM * DIM, STEPS = 3 };

static const rocsparse_direction by_rows = rocsparse_direction_row;
static const rocsparse_operation plain = rocsparse_operation_none;
static const rocsparse_analysis_policy reuse = rocsparse_analysis_policy_reuse;
static const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
static const double one = 1;

static struct {
    int row_ptr[BLOCK_ROWS + 1], col_ind[BLOCKS];
    double val[VALUES], b[ROWS], solution[ROWS], x[ROWS];
} host;

static rocsparse_handle handle;
static rocsparse_mat_descr lower, upper;
static rocsparse_mat_info info;
static int *row_ptr, *col_ind; // this and the rest are on the device
static double *val, *x;
static void *buffer;

// The pattern is the same at each step. The values, the solution and b = A solution are not.
static void assemble(int step)
{
    for (int i = 0; i < ROWS; i++) {
        host.solution[i] = 1 + ((i + step) % 5);
        host.b[i] = 0;
    }
    int block = 0;
    for (int i = 0; i < BLOCK_ROWS; i++) {
        for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < BLOCK_ROWS; j++) {
            for (int k = 0; k < DIM * DIM; k++) {
                const int row = (i * DIM) + (k / DIM), column = (j * DIM) + (k % DIM);
                const double value = row == column ? 10 + step : -1.0 / (1 + k + step);
                host.val[(block * DIM * DIM) + k] = value;
                host.b[row] += value * host.solution[column];
            }
            host.col_ind[block++] = j;
        }
        host.row_ptr[i + 1] = block;
    }
}

// Analyses wait for the stream and allocate, so they come before the capture.
static void analyse(void)
{
    CHECK(rocsparse_create_mat_descr(&lower));
    CHECK(rocsparse_set_mat_diag_type(lower, rocsparse_diag_type_unit));
    CHECK(rocsparse_create_mat_descr(&upper));
    CHECK(rocsparse_set_mat_fill_mode(upper, rocsparse_fill_mode_upper));
    CHECK(rocsparse_create_mat_info(&info));
    size_t bytes = 0;
    CHECK(rocsparse_dbsrilu0_buffer_size(handle, by_rows, BLOCK_ROWS, BLOCKS, lower, val, row_ptr,
                                         col_ind, DIM, info, &bytes));
    buffer = device_alloc(bytes);
    CHECK(rocsparse_dbsrilu0_analysis(handle, by_rows, BLOCK_ROWS, BLOCKS, lower, val, row_ptr,
                                      col_ind, DIM, info, reuse, policy, buffer));
    CHECK(rocsparse_dbsrsv_analysis(handle, by_rows, plain, BLOCK_ROWS, BLOCKS, lower, val, row_ptr,
                                    col_ind, DIM, info, reuse, policy, buffer));
    CHECK(rocsparse_dbsrsv_analysis(handle, by_rows, plain, BLOCK_ROWS, BLOCKS, upper, val, row_ptr,
                                    col_ind, DIM, info, reuse, policy, buffer));
}

// The graph turns val from A into L and U, and x from b into the solution.
static hipGraphExec_t capture(hipStream_t stream)
{
    hipGraph_t graph = NULL;
    hipGraphExec_t executable = NULL;
    CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    CHECK(rocsparse_dbsrilu0(handle, by_rows, BLOCK_ROWS, BLOCKS, lower, val, row_ptr, col_ind, DIM,
                             info, policy, buffer));
    CHECK(rocsparse_dbsrsv_solve(handle, by_rows, plain, BLOCK_ROWS, BLOCKS, &one, lower, val,
                                 row_ptr, col_ind, DIM, info, x, x, policy, buffer));
    CHECK(rocsparse_dbsrsv_solve(handle, by_rows, plain, BLOCK_ROWS, BLOCKS, &one, upper, val,
                                 row_ptr, col_ind, DIM, info, x, x, policy, buffer));
    CHECK(hipStreamEndCapture(stream, &graph));
    CHECK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    CHECK(hipGraphDestroy(graph));
    return executable;
}

int main(void)
{
    hipStream_t stream = NULL;
    handle = create_handle();
    CHECK(hipStreamCreate(&stream));
    CHECK(rocsparse_set_stream(handle, stream));
    assemble(0);
    row_ptr = device_copy(host.row_ptr, sizeof host.row_ptr);
    col_ind = device_copy(host.col_ind, sizeof host.col_ind);
    val = device_alloc(sizeof host.val);
    x = device_alloc(sizeof host.x);
    analyse();
    hipGraphExec_t graph = capture(stream);

    bool right = true;
    for (int step = 1; step <= STEPS; step++) {
        int zero_row = -1;
        assemble(step);
        CHECK(hipMemcpyAsync(val, host.val, sizeof host.val, hipMemcpyHostToDevice, stream));
        CHECK(hipMemcpyAsync(x, host.b, sizeof host.b, hipMemcpyHostToDevice, stream));
        CHECK(hipGraphLaunch(graph, stream));
        CHECK(hipMemcpyAsync(host.x, x, sizeof host.x, hipMemcpyDeviceToHost, stream));
        CHECK(hipStreamSynchronize(stream));
        CHECK(rocsparse_bsrilu0_zero_pivot(handle, info, &zero_row));
        const double error = largest_error(host.x, host.solution, ROWS);
        printf("step %d: error %.1e\n", step, error);
        right = right && error < 1e-12;
    }

    CHECK(hipGraphExecDestroy(graph));
    CHECK(rocsparse_destroy_mat_info(info));
    CHECK(rocsparse_destroy_mat_descr(lower));
    CHECK(rocsparse_destroy_mat_descr(upper));
    CHECK(rocsparse_destroy_handle(handle));
    CHECK(hipStreamDestroy(stream));
    device_free((void *[]){row_ptr, col_ind, val, x, buffer, NULL});
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
