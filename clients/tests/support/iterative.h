// Calls of csritsv and csritilu0 on a client's matrix, and checks of what they leave. Everything is
// freed with the scope.
#pragma once

#include "support/client.h"

// One number of the real type that goes with `type`.
void *real_on_host(int type, double value);

typedef struct {
    const client_matrix *a;
    int triangle;
    rocsparse_operation op;
    rocsparse_handle handle;
    rocsparse_mat_descr descr;
    rocsparse_mat_info info;
    void *buffer;
    number alpha;
    const void *alpha_address;
    void *x;
    void *y;
} itsv_call;

// Alpha is 1, and both vectors are random.
itsv_call itsv_unprepared(const client_matrix *a, int triangle, rocsparse_operation op);

// Also has a buffer, at an odd address, and an analysis.
itsv_call itsv_prepared(const client_matrix *a, int triangle, rocsparse_operation op);

size_t itsv_buffer_size(const itsv_call *call);
rocsparse_status itsv_analyse(const itsv_call *call, rocsparse_analysis_policy policy);
rocsparse_status itsv_solve(const itsv_call *call, int *count, const void *tol, void *history);

// The arguments of a solve that follow the history.
#define ITSV_TAIL(call)                                                                            \
    (call)->op, (call)->a->rows, (call)->a->entries, (call)->alpha_address, (call)->descr,         \
        CSR_OF((call)->a), (call)->info, (call)->x, (call)->y, AUTO, (call)->buffer

typedef struct {
    number *y;
    double *norms; // of the residual before each sweep
    double bound;  // on the error of any of them
} sweep_results;

// What so many sweeps should make of the call's present y.
sweep_results reference_sweeps(const itsv_call *call, int sweeps);
void expect_swept(const itsv_call *call, const sweep_results *expected);

enum {
    ITILU0_MEASURED =
        rocsparse_itilu0_option_stopping_criteria | rocsparse_itilu0_option_compute_nrm_correction |
        rocsparse_itilu0_option_compute_nrm_residual | rocsparse_itilu0_option_convergence_history
};

typedef struct {
    const client_matrix *a;
    rocsparse_handle handle;
    rocsparse_itilu0_alg alg;
    int option;
    int count;
    void *ilu0; // starts as NaN
    size_t bytes;
    void *buffer;
} itilu0_call;

// With a buffer, which the second has also preprocessed.
itilu0_call itilu0_unprepared(const client_matrix *a, rocsparse_itilu0_alg alg, int option,
                              int limit);
itilu0_call itilu0_prepared(const client_matrix *a, rocsparse_itilu0_alg alg, int option,
                            int limit);

rocsparse_status itilu0_preprocess(const itilu0_call *call);
rocsparse_status itilu0_compute(itilu0_call *call);

// The arguments of a compute that follow the tolerance.
#define ITILU0_TAIL(call)                                                                          \
    (call)->a->rows, (call)->a->entries, (call)->a->row_ptr, (call)->a->col_ind, (call)->a->val,   \
        (call)->ilu0, (rocsparse_index_base)(call)->a->base, (call)->bytes, (call)->buffer

// Three numbers, which are NaN unless the history has been written to them.
number *itilu0_history(const itilu0_call *call, bool on_device);

// `ilu0` holds the factors, and the matrix its own values.
void expect_itilu0_factors(const itilu0_call *call);
