// A client of Debian's hipSPARSE, which calls Debian's rocSPARSE.
#include "system.h"

#include <hipsparse/hipsparse.h>

static const hipsparseOperation_t plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
static const hipsparseSolvePolicy_t policy = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;
static const hipsparseFillMode_t upper = HIPSPARSE_FILL_MODE_UPPER;
static hipsparseHandle_t handle;
static hipsparseMatDescr_t descr;

#define CSR ROWS, ENTRIES, descr, values, starts, columns, info

static void check_csrilu02(void)
{
    double values[] = A_VALUES;
    csrilu02Info_t info = NULL;
    int bytes = 0;
    int pivot = 0;
    CALL(hipsparseCreateCsrilu02Info(&info));
    CALL(hipsparseDcsrilu02_bufferSize(handle, CSR, &bytes));
    REQUIRE(bytes <= BUFFER_BYTES);
    CALL(hipsparseDcsrilu02_analysis(handle, CSR, policy, buffer));
    CALL(hipsparseDcsrilu02(handle, CSR, policy, buffer));
    REQUIRE(EQUAL(values, lu));
    CALL(hipsparseXcsrilu02_zeroPivot(handle, info, &pivot));
    REQUIRE(pivot == -1);
    CALL(hipsparseDestroyCsrilu02Info(info));
}

static void check_csric02(void)
{
    double values[] = {4, 4, 4, 5, 2, 2, 20};
    const double factor[] = {2, 4, 2, 1, 2, 2, 4};
    csric02Info_t info = NULL;
    CALL(hipsparseCreateCsric02Info(&info));
    CALL(hipsparseDcsric02_analysis(handle, CSR, policy, buffer));
    CALL(hipsparseDcsric02(handle, CSR, policy, buffer));
    REQUIRE(EQUAL(values, factor));
    CALL(hipsparseDestroyCsric02Info(info));
}

static void check_bsrilu02(void)
{
    double values[] = {2, 4, 0, 4, 9, 2, 0, 2, 20};
    const double factors[] = {2, 4, 0, 2, 1, 2, 0, 2, 16};
    const int one_block[] = {1, 2};
    bsrilu02Info_t info = NULL;
#define BSR HIPSPARSE_DIRECTION_ROW, 1, 1, descr, values, one_block, one_block, ROWS, info
    CALL(hipsparseCreateBsrilu02Info(&info));
    CALL(hipsparseDbsrilu02_analysis(handle, BSR, policy, buffer));
    CALL(hipsparseDbsrilu02(handle, BSR, policy, buffer));
    REQUIRE(EQUAL(values, factors));
    CALL(hipsparseDestroyBsrilu02Info(info));
}

static void check_csrsv2(void)
{
    double values[] = LU_VALUES;
    const double b[] = U_TIMES_SOLUTION;
    double x[ROWS] = {0};
    csrsv2Info_t info = NULL;
    CALL(hipsparseSetMatFillMode(descr, upper));
    CALL(hipsparseCreateCsrsv2Info(&info));
    CALL(hipsparseDcsrsv2_analysis(handle, plain, CSR, policy, buffer));
    CALL(hipsparseDcsrsv2_solve(handle, plain, ROWS, ENTRIES, &one, descr, values, starts, columns,
                                info, b, x, policy, buffer));
    REQUIRE(EQUAL(x, solution));
    CALL(hipsparseDestroyCsrsv2Info(info));
}

static void check_spsv(hipsparseSpMatDescr_t u)
{
    double b[] = U_TIMES_SOLUTION;
    double x[ROWS] = {0};
    hipsparseDnVecDescr_t in = NULL;
    hipsparseDnVecDescr_t out = NULL;
    hipsparseSpSVDescr_t solve = NULL;
    size_t bytes = 0;
    CALL(hipsparseCreateDnVec(&in, ROWS, b, HIP_R_64F));
    CALL(hipsparseCreateDnVec(&out, ROWS, x, HIP_R_64F));
    CALL(hipsparseSpSV_createDescr(&solve));
#define SPSV handle, plain, &one, u, in, out, HIP_R_64F, HIPSPARSE_SPSV_ALG_DEFAULT, solve
    CALL(hipsparseSpSV_bufferSize(SPSV, &bytes));
    REQUIRE(bytes <= BUFFER_BYTES);
    CALL(hipsparseSpSV_analysis(SPSV, buffer));
    CALL(hipsparseSpSV_solve(SPSV, buffer));
    REQUIRE(EQUAL(x, solution));
    CALL(hipsparseSpSV_destroyDescr(solve));
    CALL(hipsparseDestroyDnVec(in));
    CALL(hipsparseDestroyDnVec(out));
}

static void check_spsm(hipsparseSpMatDescr_t u)
{
    double b[2][ROWS] = {U_TIMES_SOLUTION, U_TIMES_SOLUTION};
    double x[2][ROWS] = {{0}};
    hipsparseDnMatDescr_t in = NULL;
    hipsparseDnMatDescr_t out = NULL;
    hipsparseSpSMDescr_t solve = NULL;
    size_t bytes = 0;
    CALL(hipsparseCreateDnMat(&in, ROWS, 2, ROWS, b, HIP_R_64F, HIPSPARSE_ORDER_COLUMN));
    CALL(hipsparseCreateDnMat(&out, ROWS, 2, ROWS, x, HIP_R_64F, HIPSPARSE_ORDER_COLUMN));
    CALL(hipsparseSpSM_createDescr(&solve));
#define SPSM handle, plain, plain, &one, u, in, out, HIP_R_64F, HIPSPARSE_SPSM_ALG_DEFAULT, solve
    CALL(hipsparseSpSM_bufferSize(SPSM, &bytes));
    REQUIRE(bytes <= BUFFER_BYTES);
    CALL(hipsparseSpSM_analysis(SPSM, buffer));
    CALL(hipsparseSpSM_solve(SPSM, buffer));
    REQUIRE(EQUAL(x[0], solution) && EQUAL(x[1], solution));
    CALL(hipsparseSpSM_destroyDescr(solve));
    CALL(hipsparseDestroyDnMat(in));
    CALL(hipsparseDestroyDnMat(out));
}

static void check_generic(void)
{
    double values[] = LU_VALUES;
    hipsparseSpMatDescr_t u = NULL;
    CALL(hipsparseCreateCsr(&u, ROWS, ROWS, ENTRIES, starts, columns, values, HIPSPARSE_INDEX_32I,
                            HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ONE, HIP_R_64F));
    CALL(hipsparseSpMatSetAttribute(u, HIPSPARSE_SPMAT_FILL_MODE, &upper, sizeof upper));
    check_spsv(u);
    check_spsm(u);
    CALL(hipsparseDestroySpMat(u));
}

int main(void)
{
    CALL(hipsparseCreate(&handle));
    CALL(hipsparseCreateMatDescr(&descr));
    CALL(hipsparseSetMatIndexBase(descr, HIPSPARSE_INDEX_BASE_ONE));
    real_launches = 0;
    check_csrilu02();
    check_csric02();
    check_bsrilu02();
    check_csrsv2();
    check_generic();
    REQUIRE(real_launches == 0);

    int order[ROWS];
    CALL(hipsparseCreateIdentityPermutation(handle, ROWS, order));
    REQUIRE(real_launches > 0);
    CALL(hipsparseDestroyMatDescr(descr));
    CALL(hipsparseDestroy(handle));
    return EXIT_SUCCESS;
}
