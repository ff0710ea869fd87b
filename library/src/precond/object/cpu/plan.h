// An apply as one or two sweeps under one schedule.
#pragma once

#include "common/record.h"
#include "precond/object/cpu/sweep.h"

struct bt_apply_plan {
    bt_apply_spec spec;
    bt_sweep sweeps[2];
    bt_cpu_schedule schedule; // a chain of the sweeps' own
    int64_t levels;
    void *x;                // the vector that the sweeps solve for; NULL: that is z itself
    void *scratch;          // of the threads
    bt_call_record *record; // of the latest apply or refresh
    bt_arena memory;
};
