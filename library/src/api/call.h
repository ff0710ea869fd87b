// The core under both interfaces: sizes, analyses, solves and factorizations on plain structs.
#pragma once

#include "api/store.h"
#include "level2/solve.h"
#include "precond/factor.h"

// A call to a solve or a factorization, once its arguments have passed their checks.
typedef struct {
    const char *caller; // for messages
    rocsparse_handle handle;
    bt_store *store;
    bt_plan_kind plan_kind;
    bt_matrix matrix; // square
    int64_t columns;  // right-hand sides; 1 for a factorization
    int64_t batch;
    bool also_plans_lower_solve; // a factorization's analysis, for solves that skip their own
} bt_call;

static inline bt_plan_kind bt_factor_plan_kind(bt_factor_kind kind)
{
    return kind == BT_ILU0 ? BT_ILU_PLAN : BT_HERMITIAN_PLAN;
}

static inline bool bt_call_is_empty(const bt_call *call)
{
    return call->matrix.pattern.rows == 0 || call->columns == 0;
}

// What the call's solve or factorization needs: 0 if it is empty. Gives invalid_size for a call so
// large that its offsets would overflow.
rocsparse_status bt_call_scratch_bytes(const bt_call *call, size_t *bytes);

// The handle's device must be the current one and the store's. Elsewhere, a kernel would meet
// addresses that mean nothing to it.
rocsparse_status bt_call_check_device(const bt_call *call);

// The store must have the call's kind of plan, for a matrix of its size.
rocsparse_status bt_call_check_analysis(const bt_call *call);

// What the call leaves for pivot queries, but for the records.
bt_pivot_result bt_call_pivot_result(const bt_call *call);

// Makes room for the batch's pivots, where the call was analysed with a smaller batch.
rocsparse_status bt_call_reserve(const bt_call *call);

// Blocks. Leaves the store as it was on failure.
rocsparse_status bt_call_analyse(const bt_call *call, bt_lenders lenders);

// Both are asynchronous, and fill in the arguments that the call holds: the values, the diagonal
// type, the counts and the pivots.
rocsparse_status bt_call_solve(const bt_call *call, bt_solve_args args);
rocsparse_status bt_call_factor(const bt_call *call, bt_factor_args args);
