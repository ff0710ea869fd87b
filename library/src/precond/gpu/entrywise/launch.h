// Running the entrywise algorithm. It is optimistic: it changes nothing of the caller's until all
// nodes are known to be ordinary. If one is not, it resets the scratch for the rowwise algorithm,
// which must follow as its fall-back.
#pragma once

#include "precond/gpu/call.h"
#include "precond/gpu/entrywise/layout.h"

BT_BEGIN_C

static inline bt_kernel_kind bt_entrywise_kernel_kind(const bt_entrywise_plan *plan)
{
    return plan->cells.task_count > 0 ? BT_KERNEL_ENTRYWISE_CELLS : BT_KERNEL_ENTRYWISE_SLICES;
}

// For one instance, by value. `fallback` goes into the record if it gives up.
rocsparse_status bt_launch_entrywise(const bt_queue *queue, const bt_entrywise_plan *plan,
                                     bt_type type, const bt_factor_call *call,
                                     bt_kernel_kind fallback);

typedef struct {
    bt_factor_call call;
    bt_entrywise_plan plan;
    bt_kernel_kind fallback;
} bt_entrywise_work;

BT_DECLARE_TYPED(bt_kernel, bt_entrywise_kernel, (bool has_cells));
BT_DECLARE_TYPED(bt_kernel, bt_outcome_kernel, (void));

BT_END_C
