// Between an apply or a refresh and its typed code. Each function does one segment of a sweep.
#pragma once

#include "common/cpu/typed.h"
#include "precond/object/cpu/sweep.h"

// The most scalar rows of a block whose input is all read before any of their results is written.
enum { BT_MOST_HELD_ROWS = 8 };

typedef struct {
    const void *input; // r, or x in a second sweep
    void *x;
    void *z;
} bt_sweep_vectors;

typedef void bt_sweep_function(const bt_sweep *sweep, bt_sweep_segment segment,
                               const bt_sweep_vectors *vectors);
BT_DECLARE_INSTANCES(bt_sweep_function, bt_sweep_scalars);
BT_DECLARE_INSTANCES(bt_sweep_function, bt_sweep_blocks);

typedef void bt_refresh_function(const bt_apply_spec *spec, const bt_sweep *sweep,
                                 bt_sweep_segment segment);
BT_DECLARE_INSTANCES(bt_refresh_function, bt_refresh_segment);
