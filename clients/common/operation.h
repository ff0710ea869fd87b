// One of the library's routines on fixed operands, whatever their type and format.
#pragma once

#include "common/device.h"

typedef enum {
    JOB_SOLVE,
    JOB_MULTISOLVE,
    JOB_ILU0,
    JOB_IC0,
    JOB_ILDLT0,
} job_kind;

typedef struct {
    job_kind kind;
    device_matrix a; // borrowed; a factorization overwrites its values
    bool upper;
    bool unit;
    bool adjoint;
    int columns; // of x and y, which are column-major without padding
    void *x;
    void *y; // csrsm works in place here, and ignores x
} job;

static inline bool is_factorization(job_kind kind)
{
    return kind == JOB_ILU0 || kind == JOB_IC0 || kind == JOB_ILDLT0;
}

typedef enum { STAGE_SIZE, STAGE_ANALYSIS, STAGE_RUN } stage;

typedef struct {
    job job;
    rocsparse_handle handle;
    size_t buffer_bytes;
    void *buffer;
    rocsparse_mat_descr descr;
    rocsparse_mat_info info;
    struct {
        rocsparse_spmat_descr a;
        rocsparse_spildlt0_descr ildlt0;
    } generic;
} operation;

// Creates the descriptors and the buffer. The operation must stay where it is. Close it after a
// failure too.
bool operation_open(operation *op, const device *d, const job *work, failure *why);
void operation_close(operation *op);

bool operation_analyse(operation *op, failure *why);

// Does not wait for the device.
bool operation_run(operation *op, failure *why);
