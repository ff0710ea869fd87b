// Follows runtime.h for files that use rocPRIM 5: it adapts that to newer GPUs, and stands in for
// the few functions of the device library that it calls.
#pragma once
#pragma clang system_header

#define BT_STAND_IN extern "C" __device__ inline __attribute__((always_inline))
#define BT_ALONG(axis, name)                                                                       \
    ((axis) == 0   ? __builtin_amdgcn_##name##_x()                                                 \
     : (axis) == 1 ? __builtin_amdgcn_##name##_y()                                                 \
                   : __builtin_amdgcn_##name##_z())
#define BT_FENCE(order, scope)                                                                     \
    ((order) == __memory_order_acquire   ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, scope)         \
     : (order) == __memory_order_release ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, scope)         \
                                         : __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope))

BT_STAND_IN size_t __ockl_get_local_id(unsigned axis)
{
    return BT_ALONG(axis, workitem_id);
}
BT_STAND_IN size_t __ockl_get_group_id(unsigned axis)
{
    return BT_ALONG(axis, workgroup_id);
}
BT_STAND_IN size_t __ockl_get_local_size(unsigned axis)
{
    return BT_ALONG(axis, workgroup_size);
}
BT_STAND_IN size_t __ockl_get_global_size(unsigned axis)
{
    return BT_ALONG(axis, grid_size);
}
BT_STAND_IN size_t __ockl_get_num_groups(unsigned axis)
{
    return BT_ALONG(axis, grid_size) / BT_ALONG(axis, workgroup_size);
}
BT_STAND_IN bool __ockl_wfany_i32(int vote)
{
    return __builtin_amdgcn_ballot_w64(vote) != 0;
}
BT_STAND_IN bool __ockl_wfall_i32(int vote)
{
    return __builtin_amdgcn_ballot_w64(!vote) == 0;
}

BT_STAND_IN void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order order,
                                          __memory_scope scope)
{
    if (scope == __memory_scope_work_group) {
        BT_FENCE(order, "workgroup");
    } else if (scope == __memory_scope_device) {
        BT_FENCE(order, "agent");
    } else {
        BT_FENCE(order, "");
    }
}

#define __llvm_amdgcn_rcp_f16(x) ((_Float16)1 / (x))
#define __llvm_amdgcn_rcp_2f16(x) ((_Float16)1 / (x).data)

#include <rocprim/config.hpp>
#undef ROCPRIM_NAVI
#define ROCPRIM_NAVI (__AMDGCN_WAVEFRONT_SIZE == 32)
