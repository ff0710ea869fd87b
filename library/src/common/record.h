// What a solve or a factorization leaves behind in device memory, besides its result.
#pragma once

#include <stdint.h>

#define BT_NO_PIVOT UINT32_MAX

// The kernel that produced a result. api/last_call.c has the names that users see.
typedef enum {
    BT_KERNEL_NONE,
    BT_KERNEL_SLICES,
    BT_KERNEL_PREFETCHING_SLICES,
    BT_KERNEL_CELLS,
    BT_KERNEL_ONE_CELL,
    BT_KERNEL_CLUSTER,
    BT_KERNEL_SUPERNODES,
    BT_KERNEL_BLOCK_SLICES,
    BT_KERNEL_BLOCK_BANDS,
    BT_KERNEL_WIDE_SLICES,
    BT_KERNEL_TRANSPOSING,
    BT_KERNEL_DIAGONAL,
    BT_KERNEL_ENTRYWISE_SLICES,
    BT_KERNEL_ENTRYWISE_CELLS,
    BT_KERNEL_BORDERED_SLICES,
    BT_KERNEL_BORDERED_BANDS,
    BT_KERNEL_ROWWISE,
    BT_KERNEL_SHORT_ROWWISE,
    BT_KERNEL_LOOP,
    BT_KERNEL_THREADS,
    BT_KERNEL_PACKED_LOOP,
    BT_KERNEL_PACKED_THREADS,
    BT_KERNEL_GATHER,
    BT_KERNEL_SCATTER,
    BT_KERNEL_CONVERSION,
    BT_KERNEL_COUNT
} bt_kernel_kind;

// Why the kernel that the analysis planned for did not do the work.
typedef enum {
    BT_FALLBACK_NONE,
    BT_FALLBACK_SPECIAL_VALUE,
    BT_FALLBACK_UNSUITED_CALL,
    BT_FALLBACK_BUFFER_LIMIT,
    BT_FALLBACK_CLUSTER_REFUSED,
    BT_FALLBACK_NO_THREADS,
    BT_FALLBACK_COUNT
} bt_fallback;

// In whole words, which kernels can store.
typedef struct {
    uint32_t kernel;   // a bt_kernel_kind
    uint32_t fallback; // a bt_fallback
} bt_path;

// One for each batch instance.
typedef struct {
    // The smallest (block) row, from zero, whose pivot is of that kind, or BT_NO_PIVOT.
    uint32_t missing;
    uint32_t zero;
    uint32_t near_zero;
    bt_path path;
} bt_call_record;

// The record with which a call starts, since the analysis already knows of a missing diagonal.
static inline bt_call_record bt_fresh_record(uint32_t missing, bt_kernel_kind kernel,
                                             bt_fallback fallback)
{
    const bt_call_record record = {
        missing, BT_NO_PIVOT, BT_NO_PIVOT, {(uint32_t)kernel, (uint32_t)fallback}};
    return record;
}
