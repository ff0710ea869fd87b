// Solves L x = b with csrsv.
//
//     | 2       |       |  2 |
//     | 1 4     | x  =  |  9 |
//     |   1 8   |       | 26 |
//     | 3   1 5 |       | 26 |
#include "sample.h"

enum { ROWS = 4, ENTRIES = 8 };

int main(void)
{
    const int host_row_ptr[ROWS + 1] = {0, 1, 3, 5, 8};
    const int host_col_ind[ENTRIES] = {0, 0, 1, 1, 2, 0, 2, 3};
    const double host_val[ENTRIES] = {2, 1, 4, 1, 8, 3, 1, 5};
    const double host_b[ROWS] = {2, 9, 26, 26};

    rocsparse_handle handle = create_handle();
    int *row_ptr = device_copy(host_row_ptr, sizeof host_row_ptr);
    int *col_ind = device_copy(host_col_ind, sizeof host_col_ind);
    double *val = device_copy(host_val, sizeof host_val);
    double *b = device_copy(host_b, sizeof host_b);
    double *x = device_alloc(sizeof host_b);

    rocsparse_mat_descr lower = NULL;
    rocsparse_mat_info info = NULL;
    CHECK(rocsparse_create_mat_descr(&lower));
    CHECK(rocsparse_set_mat_fill_mode(lower, rocsparse_fill_mode_lower));
    CHECK(rocsparse_create_mat_info(&info));

    // Once for a pattern: the buffer and the analysis.
    const rocsparse_operation plain = rocsparse_operation_none;
    const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
    size_t bytes = 0;
    CHECK(rocsparse_dcsrsv_buffer_size(handle, plain, ROWS, ENTRIES, lower, val, row_ptr, col_ind,
                                       info, &bytes));
    void *buffer = device_alloc(bytes);
    CHECK(rocsparse_dcsrsv_analysis(handle, plain, ROWS, ENTRIES, lower, val, row_ptr, col_ind,
                                    info, rocsparse_analysis_policy_reuse, policy, buffer));

    // Once for each right-hand side. A zero on the diagonal shows only in the pivot query.
    const double one = 1;
    int zero_row = -1;
    CHECK(rocsparse_dcsrsv_solve(handle, plain, ROWS, ENTRIES, &one, lower, val, row_ptr, col_ind,
                                 info, b, x, policy, buffer));
    CHECK(rocsparse_csrsv_zero_pivot(handle, lower, info, &zero_row));

    double host_x[ROWS];
    CHECK(hipMemcpy(host_x, x, sizeof host_x, hipMemcpyDeviceToHost));
    printf("x = %g %g %g %g\n", host_x[0], host_x[1], host_x[2], host_x[3]);

    CHECK(rocsparse_destroy_mat_info(info));
    CHECK(rocsparse_destroy_mat_descr(lower));
    CHECK(rocsparse_destroy_handle(handle));
    device_free((void *[]){row_ptr, col_ind, val, b, x, buffer, NULL});
    const double solution[ROWS] = {1, 2, 3, 4};
    return largest_error(host_x, solution, ROWS) < 1e-14 ? EXIT_SUCCESS : EXIT_FAILURE;
}
