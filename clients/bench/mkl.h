// The few routines of Intel's MKL that the benchmark times. They are loaded when it starts, so MKL
// is never needed to build or to run it.
#pragma once

#include "common/failure.h"

enum {
    MKL_NO_TRANSPOSE = 10,
    MKL_TRIANGULAR = 23,
    MKL_LOWER = 40,
    MKL_UPPER = 41,
    MKL_NON_UNIT = 50,
    MKL_UNIT = 51,
};

typedef struct {
    int type;
    int mode;
    int diag;
} mkl_descr;

// Those that return an int give 0 for success.
typedef struct {
    int (*create_csr)(void **a, int base, int rows, int cols, int *starts, int *ends, int *columns,
                      double *values);
    int (*set_sv_hint)(void *a, int operation, mkl_descr descr, int expected_calls);
    int (*optimize)(void *a);
    int (*trsv)(int operation, double alpha, void *a, mkl_descr descr, const double *x, double *y);
    int (*destroy)(void *a);
    void (*csrilu0)(const int *rows, const double *values, const int *row_ptr, const int *columns,
                    double *factors, const int *ipar, const double *dpar, int *error);
} mkl_routines;

// From the file that BATON_BENCH_MKL names. Without that setting, all routines stay NULL.
bool mkl_load(mkl_routines *mkl, failure *why);
