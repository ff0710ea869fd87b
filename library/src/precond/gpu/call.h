// What the kernels of all three algorithms are told of a call.
#pragma once

#include "common/gpu/blocks.h"
#include "common/gpu/typed.h"
#include "precond/factor.h"
#include "runtime/gpu/scratch.h"

typedef struct {
    bt_scratch scratch;
    bt_call_record *records;
    void *values;
    int64_t values_stride;
    void *diagonal; // receives D of ILDLT0, unless NULL
    bt_block_form block;
    int32_t rows;
    int32_t batch;
    bt_factor_kind kind;
    bool boost;
} bt_factor_call;
