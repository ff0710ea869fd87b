// The six classic families. Unlike SpSV, each computation names the whole matrix again, so the real
// library can take any one of them.
#pragma once

#include "common/view.h"
#include "routines.h"

typedef enum { BT_CLASSIC_ILU, BT_CLASSIC_IC, BT_CLASSIC_SOLVE } bt_classic_kind;

typedef struct {
    const char *caller;
    bt_classic_kind kind;
    bt_type type;
    cusparseHandle_t handle;
    cusparseDirection_t direction;
    cusparseOperation_t op;
    cusparseOperation_t dense_op;
    int rows; // of blocks
    int entries;
    int block_dim;
    int columns;
    cusparseMatDescr_t descr;
    void *values;
    const int *row_ptr;
    const int *col_ind;
    void *info;
    cusparseSolvePolicy_t policy;
    void *buffer;
    // Only in a solve.
    const void *alpha;
    const void *x;
    int64_t x_ld;
    void *y;
    int64_t y_ld;
} bt_classic_arguments;

// The same routine of the real library.
typedef cusparseStatus_t bt_real_call(const bt_classic_arguments *given);

cusparseStatus_t bt_classic_analyse(const bt_classic_arguments *given, bt_real_call *real);
cusparseStatus_t bt_classic_compute(const bt_classic_arguments *given, bt_real_call *real);

// False leaves the call to the real library.
bool bt_classic_zero_pivot(cusparseHandle_t handle, const void *info, int *position,
                           cusparseStatus_t *status);

// After the real call, whose status it returns.
cusparseStatus_t bt_classic_note_boost(const void *info, bool enabled, cusparseStatus_t status);

void bt_classic_forget(const void *info);
