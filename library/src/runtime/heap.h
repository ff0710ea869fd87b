// Device memory that is taken from the system in large chunks, and handed out in pieces. It knows
// nothing of streams or threads.
#pragma once

#include "runtime/device.h"

// All zero but for the first two is an empty heap.
typedef struct {
    size_t chunk_bytes; // the least that it takes from the system
    size_t kept_bytes;  // it trims itself to this before it takes more
    size_t unused_bytes;
    struct bt_heap_piece *first;
} bt_heap;

// Aligned to BT_ALIGNMENT.
rocsparse_status bt_heap_take(bt_heap *heap, size_t bytes, void **memory);
void bt_heap_give_back(bt_heap *heap, const void *memory);

// Returns unused chunks to the system until at most `kept_bytes` are unused, which waits for the
// device.
void bt_heap_trim(bt_heap *heap, size_t kept_bytes);
