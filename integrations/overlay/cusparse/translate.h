// cuSPARSE's generic descriptors and statuses, in Baton's terms. A reader gives false for anything
// but a plain case, and leaves it to the real library to say whether that is a fault.
#pragma once

#include "api/matrix.h"
#include "common/status.h"
#include "routines.h"

typedef struct {
    bt_dense view;
    int64_t rows;
    int64_t columns;
    bt_type type;
} bt_operand;

// Whether this build has kernels for the type.
bool bt_has_type(bt_type type);

bool bt_read_type(cudaDataType given, bt_type *type);

// Square and not empty, in CSR or COO, and no batch.
bool bt_read_matrix(cusparseConstSpMatDescr_t descr, bt_matrix *matrix);

bool bt_read_vector(cusparseConstDnVecDescr_t descr, bt_operand *operand);

// Gives op(B).
bool bt_read_dense(cusparseConstDnMatDescr_t descr, cusparseOperation_t op, bt_operand *operand);

// For a valid operation.
static inline rocsparse_operation bt_operation_of(cusparseOperation_t op)
{
    return (rocsparse_operation)(rocsparse_operation_none + (int)op);
}

// For a call that Baton has taken on.
cusparseStatus_t bt_cusparse_status(rocsparse_status status);

// For the log, after a failure that sends a call to the real library.
const char *bt_cause_of(rocsparse_status status);
