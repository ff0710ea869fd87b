// Running the bordered algorithm. It hands over by value only.
#pragma once

#include "precond/gpu/bordered/layout.h"
#include "precond/gpu/call.h"

BT_BEGIN_C

// Whether there is a kernel for the call's kind, type and block size.
bool bt_bordered_takes(const bt_factor_args *args);

bt_scratch_sizes bt_bordered_scratch(const bt_bordered_plan *plan, const bt_factor_args *args);

static inline bt_kernel_kind bt_bordered_kernel_kind(const bt_bordered_plan *plan)
{
    return plan->uses_shared_channel ? BT_KERNEL_BORDERED_BANDS : BT_KERNEL_BORDERED_SLICES;
}

rocsparse_status bt_launch_bordered(const bt_queue *queue, const bt_bordered_plan *plan,
                                    bt_type type, const bt_factor_call *call);

typedef struct {
    bt_factor_call call;
    bt_bordered_plan plan;
    int64_t tickets;
} bt_bordered_work;

// In bytes. A longer row of a block would not leave room in the registers.
enum { BT_LONGEST_BORDER_LINE = 64 };

// At an odd multiple of 16 bytes, wide accesses to shared memory meet no bank twice.
#define BT_STAGED_LINE_BYTES(bytes) ((((bytes) + 15) / 16 | 1) * 16)

// Where a lane's blocks belong. It waits in shared memory, since no register is to spare.
typedef struct __attribute__((aligned(16))) {
    int32_t edge;
    int32_t mirror;
    int32_t diagonal;
    int32_t row;
} bt_border_positions;

BT_DECLARE_TYPED(bt_kernel, bt_bordered_kernel, (int block_dim, bool hermitian));

BT_END_C
