// Between bt_factor and its typed code.
#pragma once

#include "common/cpu/typed.h"
#include "precond/cpu/plan.h"
#include "precond/factor.h"
#include "schedule/cpu/row_span.h"

typedef struct {
    const bt_factor_plan *plan;
    bt_factor_args args;
} bt_cpu_factorization;

// Their context is a bt_cpu_factorization, and a batch item is an instance.
BT_DECLARE_INSTANCES(bt_row_function, bt_factor_ilu0_rows);
BT_DECLARE_INSTANCES(bt_row_function, bt_factor_hermitian_rows);
