// A copy of a square pattern on the device, by which a later one is recognized. Allocators reuse
// addresses, so every index is compared.
#pragma once

#include "runtime/arena.h"

BT_BEGIN_C

// All zero is no copy.
typedef struct {
    bt_pattern pattern;
    uint32_t *agrees; // room for the outcome of a comparison
    bt_arena memory;
} bt_kept_pattern;

// Blocks. The pattern must have passed an analysis. Free the copy whatever the status.
rocsparse_status bt_keep_pattern(const bt_queue *queue, const bt_pattern *pattern,
                                 bt_kept_pattern *kept);

// Whether only the indices themselves can tell the two apart.
bool bt_patterns_resemble(const bt_pattern *one, const bt_pattern *another);

// Blocks. `given` may be broken. One thread at a time may use a copy.
rocsparse_status bt_recognize_pattern(const bt_queue *queue, const bt_kept_pattern *kept,
                                      const bt_pattern *given, bool *is_same);

// Safe while work is queued.
void bt_kept_pattern_free(bt_kept_pattern *kept);

BT_END_C
