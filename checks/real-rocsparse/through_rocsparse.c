// A client of Debian's rocSPARSE, with its headers and its objects.
#include "system.h"

#include <rocsparse/rocsparse.h>

static const rocsparse_operation plain = rocsparse_operation_none;
static const rocsparse_analysis_policy reuse = rocsparse_analysis_policy_reuse;
static const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
static rocsparse_handle handle;
static rocsparse_mat_descr descr;
static rocsparse_mat_info info;

#define CSR(values) ROWS, ENTRIES, descr, values, starts, columns, info

static void factorize(double *values)
{
    size_t bytes = 0;
    CALL(rocsparse_dcsrilu0_buffer_size(handle, CSR(values), &bytes));
    REQUIRE(bytes <= BUFFER_BYTES);
    CALL(rocsparse_dcsrilu0_analysis(handle, CSR(values), reuse, policy, buffer));
    CALL(rocsparse_dcsrilu0(handle, CSR(values), policy, buffer));
}

static void solve(rocsparse_fill_mode fill, rocsparse_diag_type diagonal, const double *b,
                  double *x)
{
    CALL(rocsparse_set_mat_fill_mode(descr, fill));
    CALL(rocsparse_set_mat_diag_type(descr, diagonal));
    CALL(rocsparse_dcsrsv_analysis(handle, plain, CSR(lu), reuse, policy, buffer));
    CALL(rocsparse_dcsrsv_solve(handle, plain, ROWS, ENTRIES, &one, descr, lu, starts, columns,
                                info, b, x, policy, buffer));
}

static void check_classic(void)
{
    double values[] = A_VALUES;
    factorize(values);
    REQUIRE(EQUAL(values, lu));
    const double b[] = A_TIMES_SOLUTION;
    double y[ROWS];
    double x[ROWS];
    solve(rocsparse_fill_mode_lower, rocsparse_diag_type_unit, b, y);
    solve(rocsparse_fill_mode_upper, rocsparse_diag_type_non_unit, y, x);
    REQUIRE(EQUAL(x, solution));

    double singular[] = A_VALUES;
    singular[3] = 8;
    rocsparse_int pivot = 0;
    factorize(singular);
    REQUIRE(rocsparse_csrilu0_zero_pivot(handle, info, &pivot) == rocsparse_status_zero_pivot);
    REQUIRE(pivot == 2);
}

static void check_generic(void)
{
    const rocsparse_datatype type = rocsparse_datatype_f64_r;
    const rocsparse_fill_mode upper = rocsparse_fill_mode_upper;
    double values[] = LU_VALUES;
    double b[] = U_TIMES_SOLUTION;
    double x[ROWS] = {0};
    rocsparse_spmat_descr u = NULL;
    rocsparse_dnvec_descr in = NULL;
    rocsparse_dnvec_descr out = NULL;
    CALL(rocsparse_create_csr_descr(&u, ROWS, ROWS, ENTRIES, starts, columns, values,
                                    rocsparse_indextype_i32, rocsparse_indextype_i32,
                                    rocsparse_index_base_one, type));
    CALL(rocsparse_spmat_set_attribute(u, rocsparse_spmat_fill_mode, &upper, sizeof upper));
    CALL(rocsparse_create_dnvec_descr(&in, ROWS, b, type));
    CALL(rocsparse_create_dnvec_descr(&out, ROWS, x, type));
    size_t bytes = 0;
#define SPSV(stage, scratch)                                                                       \
    rocsparse_spsv(handle, plain, &one, u, in, out, type, rocsparse_spsv_alg_default,              \
                   rocsparse_spsv_stage_##stage, &bytes, scratch)
    CALL(SPSV(buffer_size, NULL));
    REQUIRE(bytes <= BUFFER_BYTES);
    CALL(SPSV(preprocess, buffer));
    CALL(SPSV(compute, buffer));
    REQUIRE(EQUAL(x, solution));
    CALL(rocsparse_destroy_dnvec_descr(in));
    CALL(rocsparse_destroy_dnvec_descr(out));
    CALL(rocsparse_destroy_spmat_descr(u));
}

int main(void)
{
    CALL(rocsparse_create_handle(&handle));
    CALL(rocsparse_create_mat_descr(&descr));
    CALL(rocsparse_set_mat_index_base(descr, rocsparse_index_base_one));
    CALL(rocsparse_create_mat_info(&info));
    real_launches = 0;
    check_classic();
    check_generic();
    REQUIRE(real_launches == 0);

    int order[ROWS];
    CALL(rocsparse_create_identity_permutation(handle, ROWS, order));
    REQUIRE(real_launches > 0);
    CALL(rocsparse_destroy_mat_info(info));
    CALL(rocsparse_destroy_mat_descr(descr));
    CALL(rocsparse_destroy_handle(handle));
    return EXIT_SUCCESS;
}
