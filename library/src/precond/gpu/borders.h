// Block factorizations by borders.
#pragma once

#include "precond/gpu/factor_kernels.h"

BT_BEGIN_C

// They hand over by value only, so their shadow must fit a buffer of `limit` bytes.
bool bt_borders_serve(const bt_device *device, const bt_factor_plan *plan,
                      const bt_factor_args *args, size_t limit);

// Resets the scratch and launches. `work` comes as it is for panels.
rocsparse_status bt_factor_borders(const bt_queue *queue, const bt_factor_plan *plan,
                                   const bt_factor_args *args, const bt_call_start *start,
                                   bt_factor_work *work);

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
} bt_border_home;

BT_DECLARE_TYPED(bt_kernel, bt_border_factor_kernel, (int block_dim, bool hermitian));

BT_END_C
