// Between bt_factor and its typed code.
#pragma once

#include "common/cpu/typed.h"
#include "precond/cpu/plan.h"
#include "precond/factor.h"
#include "schedule/cpu/sweep.h"

typedef struct {
    const bt_factor_plan *plan;
    bt_factor_args args;
} bt_factor_call;

// Their context is a bt_factor_call, and a job is a batch instance.
BT_DECLARE_TYPED(bt_sweep, bt_sweep_ilu0);
BT_DECLARE_TYPED(bt_sweep, bt_sweep_hermitian);
