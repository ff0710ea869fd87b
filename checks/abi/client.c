// A client that `check` compiles against Debian's rocSPARSE header, and runs on Baton.
#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse.h>

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition)
#define CALL(call) require((call) == 0, #call)

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

// The build is the cpu's, so the host's arrays are the device's. Indices count from one, and every
// result is exact. A = L U, with L = [1; 2 1; 0 i 1] and U = [2 1 0; 4 2; 8].
enum { ROWS = 3, ENTRIES = 7 };
static rocsparse_int starts[] = {1, 3, 6, 8};
static rocsparse_int columns[] = {1, 2, 1, 2, 3, 2, 3};
static rocsparse_double_complex values[] = {{2, 0}, {1, 0}, {4, 0}, {6, 0}, {2, 0}, {0, 4}, {8, 2}};
static const rocsparse_double_complex factors[] = {{2, 0}, {1, 0}, {2, 0}, {4, 0},
                                                   {2, 0}, {0, 1}, {8, 0}};
static const rocsparse_double_complex one = {1, 0};
static rocsparse_handle handle;

static int equal(const rocsparse_double_complex *a, const rocsparse_double_complex *b, int count)
{
    int same = 0;
    while (same < count && a[same].x == b[same].x && a[same].y == b[same].y) {
        same++;
    }
    return same == count;
}

static void factorize_and_solve_lower(rocsparse_double_complex *x)
{
    const rocsparse_operation plain = rocsparse_operation_none;
    const rocsparse_analysis_policy reuse = rocsparse_analysis_policy_reuse;
    const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
    rocsparse_mat_descr descr = NULL;
    rocsparse_mat_info info = NULL;
    size_t bytes = 0;
    void *buffer = NULL;
    rocsparse_int pivot = 0;
    CALL(rocsparse_create_mat_descr(&descr));
    CALL(rocsparse_set_mat_index_base(descr, rocsparse_index_base_one));
    CALL(rocsparse_create_mat_info(&info));
#define MATRIX descr, values, starts, columns, info
    CALL(rocsparse_zcsrilu0_buffer_size(handle, ROWS, ENTRIES, MATRIX, &bytes));
    CALL(hipMalloc(&buffer, bytes));
    CALL(rocsparse_zcsrilu0_analysis(handle, ROWS, ENTRIES, MATRIX, reuse, policy, buffer));
    CALL(rocsparse_zcsrilu0(handle, ROWS, ENTRIES, MATRIX, policy, buffer));
    CALL(rocsparse_csrilu0_zero_pivot(handle, info, &pivot));
    REQUIRE(pivot == -1 && equal(values, factors, ENTRIES));
    CALL(rocsparse_set_mat_diag_type(descr, rocsparse_diag_type_unit));
    CALL(rocsparse_zcsrsv_analysis(handle, plain, ROWS, ENTRIES, MATRIX, reuse, policy, buffer));
    CALL(rocsparse_zcsrsv_solve(handle, plain, ROWS, ENTRIES, &one, MATRIX, x, x, policy, buffer));
    CALL(hipFree(buffer));
    CALL(rocsparse_destroy_mat_info(info));
    CALL(rocsparse_destroy_mat_descr(descr));
}

static void solve_upper(rocsparse_double_complex *x)
{
    const rocsparse_datatype type = rocsparse_datatype_f64_c;
    const rocsparse_fill_mode upper = rocsparse_fill_mode_upper;
    rocsparse_spmat_descr matrix = NULL;
    rocsparse_dnvec_descr vector = NULL;
    size_t bytes = 0;
    void *buffer = NULL;
    CALL(rocsparse_create_csr_descr(&matrix, ROWS, ROWS, ENTRIES, starts, columns, values,
                                    rocsparse_indextype_i32, rocsparse_indextype_i32,
                                    rocsparse_index_base_one, type));
    CALL(rocsparse_spmat_set_attribute(matrix, rocsparse_spmat_fill_mode, &upper, sizeof upper));
    CALL(rocsparse_create_dnvec_descr(&vector, ROWS, x, type));
#define SPSV(stage)                                                                                \
    rocsparse_spsv(handle, rocsparse_operation_none, &one, matrix, vector, vector, type,           \
                   rocsparse_spsv_alg_default, rocsparse_spsv_stage_##stage, &bytes, buffer)
    CALL(SPSV(buffer_size));
    CALL(hipMalloc(&buffer, bytes));
    CALL(SPSV(preprocess));
    CALL(SPSV(compute));
    CALL(hipFree(buffer));
    CALL(rocsparse_destroy_dnvec_descr(vector));
    CALL(rocsparse_destroy_spmat_descr(matrix));
}

// One column-major block, [2 4; 1 2], whose second pivot cancels.
static void find_block_pivot(void)
{
    const rocsparse_direction by_columns = rocsparse_direction_column;
    const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
    const rocsparse_int pointers[] = {0, 1};
    float block[] = {2, 1, 4, 2};
    rocsparse_mat_descr descr = NULL;
    rocsparse_mat_info info = NULL;
    size_t bytes = 0;
    void *buffer = NULL;
    rocsparse_int pivot = -1;
    CALL(rocsparse_create_mat_descr(&descr));
    CALL(rocsparse_create_mat_info(&info));
#define BLOCKS handle, by_columns, 1, 1, descr, block, pointers, pointers, 2, info
    CALL(rocsparse_sbsrilu0_buffer_size(BLOCKS, &bytes));
    CALL(hipMalloc(&buffer, bytes));
    CALL(rocsparse_sbsrilu0_analysis(BLOCKS, rocsparse_analysis_policy_force, policy, buffer));
    CALL(rocsparse_sbsrilu0(BLOCKS, policy, buffer));
    REQUIRE(rocsparse_bsrilu0_zero_pivot(handle, info, &pivot) == rocsparse_status_zero_pivot);
    REQUIRE(pivot == 0 && block[1] == 0.5F);
    CALL(hipFree(buffer));
    CALL(rocsparse_destroy_mat_info(info));
    CALL(rocsparse_destroy_mat_descr(descr));
}

int main(void)
{
    char revision[64];
    rocsparse_double_complex x[] = {{4, 0}, {22, 0}, {24, 14}};
    const rocsparse_double_complex solution[] = {{1, 0}, {2, 0}, {3, 0}};
    CALL(rocsparse_create_handle(&handle));
    CALL(rocsparse_get_git_rev(handle, revision));
    factorize_and_solve_lower(x);
    solve_upper(x);
    REQUIRE(equal(x, solution, ROWS));
    find_block_pivot();
    CALL(rocsparse_destroy_handle(handle));
    printf("a client built for rocSPARSE %d.%d runs on %s\n", ROCSPARSE_VERSION_MAJOR,
           ROCSPARSE_VERSION_MINOR, revision);
    return EXIT_SUCCESS;
}
