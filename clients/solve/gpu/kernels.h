// A slot is one partial sum for each workgroup of the pass that wrote it. Whoever reads the slot
// adds them up, so a pass needs no atomics and no second launch.
#pragma once

#include "runtime/gpu/launch.h"
#include "solve/pass.h"

BT_BEGIN_C

enum { MOST_PASS_GROUPS = 512 };

typedef struct {
    vector_pass pass;
    int length;
    bool is_complex;
    int groups;       // of every pass over these vectors
    double *partials; // for each slot, MOST_PASS_GROUPS pairs
    double *totals;   // for each slot, a pair
} pass_work;

bt_kernel pass_kernel(void);

// A workgroup writes the total of one slot.
bt_kernel totals_kernel(void);

BT_END_C
