// A descriptor's or an info's hold on a plan. Plans come from the cache of the handle that
// analyses, and that cache is emptied when the handle is destroyed, since a reset of the device may
// follow.
#pragma once

#include "plan.h"
#include "routines.h"

// All zero holds nothing.
typedef struct {
    struct bt_lender *lender;
    bt_kept_plan *plan;
} bt_lease;

// Runs under the lender's lock, after the plan's earlier work. The call has a handle of Baton's,
// with the real one's stream and pointer mode, and the plan's store.
typedef rocsparse_status bt_work(bt_kept_plan *plan, const bt_call *call, void *argument);

// Makes the lease hold a plan for the call's pattern, or on failure nothing. Blocks, and so fails
// in a capture.
rocsparse_status bt_lease_renew(bt_lease *lease, cusparseHandle_t handle, bt_call call);

// The lease must hold a plan.
rocsparse_status bt_lease_run(const bt_lease *lease, cusparseHandle_t handle, bt_call call,
                              bt_work *work, void *argument);

void bt_lease_end(bt_lease *lease);

// Whether the handle has lately factorized a matrix of these sizes, whose plan it could keep.
bool bt_handle_recognizes(cusparseHandle_t handle, const bt_call *call);

bool bt_handle_is_captured(cusparseHandle_t handle);
