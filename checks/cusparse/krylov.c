// ILU0-BiCGStab and IC0-CG with cuSPARSE and cuBLAS alone; Baton's tools only read the matrices.
// For each real matrix that has the factors, prints the method, the iterations, the microseconds
// for each, and the relative residual.
#include "common/clock.h"
#include "common/input.h"

#define DISABLE_CUSPARSE_DEPRECATED
#include <cublas_v2.h>
#include <cusparse.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ITERATIONS = 20, REPEATS = 3 };
enum { B, X, R, SHADOW, P, Z, V, T, BETWEEN, VECTORS };
static const double tolerance = 1e-8;
static const double one = 1;

static cusparseHandle_t sparse;
static cublasHandle_t blas;

typedef struct {
    cusparseSpMatDescr_t triangle;
    cusparseOperation_t op;
    cusparseSpSVDescr_t descr;
} sweep;

typedef struct {
    int n;
    int nnz;
    int *row_ptr;
    int *col_ind;
    double *factors;
    cusparseSpMatDescr_t a;
    void *product_buffer;
    sweep sweeps[2];
    double *data[VECTORS];
    cusparseDnVecDescr_t vectors[VECTORS];
    void *allocations[32];
    int allocation_count;
} problem;

#define MUST(call) must(#call, (int)(call))
static void must(const char *what, int status)
{
    if (status != 0) {
        fprintf(stderr, "%s gave %d\n", what, status);
        exit(1);
    }
}

// `from` may be NULL.
static void *on_device(problem *p, const void *from, size_t bytes)
{
    void **memory = &p->allocations[p->allocation_count++];
    MUST(cudaMalloc(memory, bytes + 1));
    MUST(from != NULL ? cudaMemcpy(*memory, from, bytes, cudaMemcpyDefault)
                      : cudaMemset(*memory, 0, bytes));
    return *memory;
}

static cusparseSpMatDescr_t describe(const problem *p, double *values)
{
    cusparseSpMatDescr_t a = NULL;
    MUST(cusparseCreateCsr(&a, p->n, p->n, p->nnz, p->row_ptr, p->col_ind, values,
                           CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                           CUDA_R_64F));
    return a;
}

#define PRODUCT(p, from, to)                                                                       \
    sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, (p)->a, (p)->vectors[from], &(double){0},      \
        (p)->vectors[to], CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT
#define SWEEP(p, s, from, to)                                                                      \
    sparse, (s)->op, &one, (s)->triangle, (p)->vectors[from], (p)->vectors[to], CUDA_R_64F,        \
        CUSPARSE_SPSV_ALG_DEFAULT, (s)->descr

static void upload(problem *p, const sparse_matrix *a)
{
    *p = (problem){.n = a->rows, .nnz = matrix_entries(a)};
    double *host = calloc((size_t)p->nnz + p->n, sizeof *host);
    for (int i = 0; i < p->nnz + p->n; i++) {
        host[i] = i < p->nnz ? creal(a->values[i]) : 1 + i % 7 / 7.0;
    }
    p->row_ptr = on_device(p, a->row_ptr, (p->n + 1) * sizeof(int));
    p->col_ind = on_device(p, a->col_ind, p->nnz * sizeof(int));
    p->factors = on_device(p, host, p->nnz * sizeof *host);
    p->a = describe(p, on_device(p, host, p->nnz * sizeof *host));
    for (int v = 0; v < VECTORS; v++) {
        p->data[v] = on_device(p, host + p->nnz, p->n * sizeof *host);
        MUST(cusparseCreateDnVec(&p->vectors[v], p->n, p->data[v], CUDA_R_64F));
    }
    free(host);
    size_t bytes = 0;
    MUST(cusparseSpMV_bufferSize(PRODUCT(p, X, B), &bytes));
    p->product_buffer = on_device(p, NULL, bytes);
    MUST(cusparseSpMV(PRODUCT(p, X, B), p->product_buffer));
}

static void release(const problem *p)
{
    for (int i = 0; i < 2 && p->sweeps[i].descr != NULL; i++) {
        MUST(cusparseSpSV_destroyDescr(p->sweeps[i].descr));
        MUST(cusparseDestroySpMat(p->sweeps[i].triangle));
    }
    MUST(cusparseDestroySpMat(p->a));
    for (int v = 0; v < VECTORS; v++) {
        MUST(cusparseDestroyDnVec(p->vectors[v]));
    }
    for (int i = 0; i < p->allocation_count; i++) {
        MUST(cudaFree(p->allocations[i]));
    }
}

#define DEFINE_FACTORIZATION(family, Family)                                                       \
    static bool family(problem *p, cusparseMatDescr_t descr)                                       \
    {                                                                                              \
        family##Info_t info = NULL;                                                                \
        int bytes = 0;                                                                             \
        int pivot = 0;                                                                             \
        MUST(cusparseCreate##Family##Info(&info));                                                 \
        MUST(cusparseD##family##_bufferSize(FACTORS, &bytes));                                     \
        void *buffer = on_device(p, NULL, bytes);                                                  \
        MUST(cusparseD##family##_analysis(FACTORS, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));      \
        if (cusparseX##family##_zeroPivot(sparse, info, &pivot) == CUSPARSE_STATUS_SUCCESS) {      \
            MUST(cusparseD##family(FACTORS, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));             \
            (void)cusparseX##family##_zeroPivot(sparse, info, &pivot);                             \
        }                                                                                          \
        MUST(cusparseDestroy##Family##Info(info));                                                 \
        return pivot < 0;                                                                          \
    }
#define FACTORS sparse, p->n, p->nnz, descr, p->factors, p->row_ptr, p->col_ind, info
DEFINE_FACTORIZATION(csrilu02, Csrilu02)
DEFINE_FACTORIZATION(csric02, Csric02)

static bool prepare(problem *p, bool cholesky)
{
    cusparseMatDescr_t descr = NULL;
    MUST(cusparseCreateMatDescr(&descr));
    const bool has_factors = cholesky ? csric02(p, descr) : csrilu02(p, descr);
    MUST(cusparseDestroyMatDescr(descr));
    for (int i = 0; has_factors && i < 2; i++) {
        sweep *s = &p->sweeps[i];
        size_t bytes = 0;
        s->op = (cusparseOperation_t)(cholesky && i == 1);
        s->triangle = describe(p, p->factors);
        cusparseFillMode_t fill = (cusparseFillMode_t)(!cholesky && i == 1);
        cusparseDiagType_t unit = (cusparseDiagType_t)(!cholesky && i == 0);
        MUST(cusparseSpMatSetAttribute(s->triangle, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
        MUST(cusparseSpMatSetAttribute(s->triangle, CUSPARSE_SPMAT_DIAG_TYPE, &unit, sizeof unit));
        MUST(cusparseSpSV_createDescr(&s->descr));
        MUST(cusparseSpSV_bufferSize(SWEEP(p, s, R, Z), &bytes));
        MUST(cusparseSpSV_analysis(SWEEP(p, s, R, Z), on_device(p, NULL, bytes)));
    }
    return has_factors;
}

static void precondition(const problem *p, int from, int to)
{
    MUST(cusparseSpSV_solve(SWEEP(p, &p->sweeps[0], from, BETWEEN)));
    MUST(cusparseSpSV_solve(SWEEP(p, &p->sweeps[1], BETWEEN, to)));
}

static void multiply(const problem *p, int from, int to)
{
    MUST(cusparseSpMV(PRODUCT(p, from, to), p->product_buffer));
}

static double dot(const problem *p, int u, int v)
{
    double result = 0;
    MUST(cublasDdot(blas, p->n, p->data[u], 1, p->data[v], 1, &result));
    return result;
}

static void add(const problem *p, double factor, int from, int to)
{
    MUST(cublasDaxpy(blas, p->n, &factor, p->data[from], 1, p->data[to], 1));
}

static void scale(const problem *p, double factor, int v)
{
    MUST(cublasDscal(blas, p->n, &factor, p->data[v], 1));
}

// Both start from x = p = v = 0 and r = b, and give their number of iterations.
static int cg(const problem *p, double goal)
{
    int iterations = 0;
    double rho = 1;
    do {
        precondition(p, R, Z);
        const double next_rho = dot(p, R, Z);
        scale(p, next_rho / rho, P);
        add(p, 1, Z, P);
        rho = next_rho;
        multiply(p, P, V);
        const double alpha = rho / dot(p, P, V);
        add(p, alpha, P, X);
        add(p, -alpha, V, R);
    } while (++iterations < MOST_ITERATIONS && dot(p, R, R) > goal);
    return iterations;
}

static int bicgstab(const problem *p, double goal)
{
    int iterations = 0;
    double rho = 1;
    double alpha = 1;
    double omega = 1;
    do {
        const double next_rho = dot(p, SHADOW, R);
        add(p, -omega, V, P);
        scale(p, next_rho / rho * alpha / omega, P);
        add(p, 1, R, P);
        rho = next_rho;
        precondition(p, P, Z);
        multiply(p, Z, V);
        alpha = rho / dot(p, SHADOW, V);
        add(p, alpha, Z, X);
        add(p, -alpha, V, R);
        precondition(p, R, Z);
        multiply(p, Z, T);
        omega = dot(p, T, R) / dot(p, T, T);
        add(p, omega, Z, X);
        add(p, -omega, T, R);
    } while (++iterations < MOST_ITERATIONS && dot(p, R, R) > goal);
    return iterations;
}

static void iterate(const problem *p, const char *name, bool cholesky)
{
    const size_t bytes = p->n * sizeof(double);
    const double square = dot(p, B, B);
    double least = INFINITY;
    int iterations = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int v = X; v < VECTORS; v++) {
            MUST(v == R || v == SHADOW
                     ? cudaMemcpy(p->data[v], p->data[B], bytes, cudaMemcpyDefault)
                     : cudaMemset(p->data[v], 0, bytes));
        }
        MUST(cudaDeviceSynchronize());
        const double start = wall_seconds();
        iterations = (cholesky ? cg : bicgstab)(p, tolerance * tolerance * square);
        MUST(cudaDeviceSynchronize());
        least = fmin(least, wall_seconds() - start);
    }
    multiply(p, X, R);
    add(p, -1, B, R);
    printf("%s %s %d %.1f %.1e\n", label_input(name).text, cholesky ? "IC0-CG" : "ILU0-BiCGStab",
           iterations, 1e6 * least / iterations, sqrt(dot(p, R, R) / square));
}

int main(int argc, char **argv)
{
    MUST(cusparseCreate(&sparse));
    MUST(cublasCreate(&blas));
    for (int i = 1; i < argc; i++) {
        sparse_matrix a;
        failure why;
        if (!load_input(argv[i], &a, &why)) {
            fprintf(stderr, "%s\n", why.text);
            return 1;
        }
        const bool is_real = a.values != NULL && !a.is_complex;
        for (int cholesky = 0; is_real && cholesky <= matrix_is_hermitian(&a); cholesky++) {
            problem p;
            upload(&p, &a);
            if (prepare(&p, cholesky)) {
                iterate(&p, argv[i], cholesky);
            }
            release(&p);
        }
        matrix_destroy(&a);
    }
    MUST(cublasDestroy(blas));
    MUST(cusparseDestroy(sparse));
    return 0;
}
