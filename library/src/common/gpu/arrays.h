// Several device arrays in one allocation, since each allocation costs as much as a small solve.
#pragma once

#include "common/runtime.h"

typedef struct {
    void *pointer; // the address of the pointer to set
    size_t bytes;
} bt_array;

#define BT_ARRAY(pointer, count) {(void *)&(pointer), (size_t)(count) * sizeof *(pointer)}

typedef struct {
    void *memory; // for bt_device_free
    size_t bytes;
} bt_allocation;

enum { BT_ALIGNMENT = 256 };

static inline size_t bt_aligned(size_t bytes)
{
    return (bytes + BT_ALIGNMENT - 1) / BT_ALIGNMENT * BT_ALIGNMENT;
}

rocsparse_status bt_allocate_arrays(bt_allocation *allocation, const bt_array *arrays, int count);

#define BT_ALLOCATE(allocation, ...)                                                               \
    bt_allocate_arrays(allocation, (const bt_array[]){__VA_ARGS__},                                \
                       (int)(sizeof((const bt_array[]){__VA_ARGS__}) / sizeof(bt_array)))
