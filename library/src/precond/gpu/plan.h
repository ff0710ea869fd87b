// A factorization's plan holds one for each algorithm that may run.
#pragma once

#include "precond/gpu/bordered/layout.h"
#include "precond/gpu/entrywise/layout.h"
#include "precond/gpu/rowwise/layout.h"
#include "schedule/triangle_facts.h"

struct bt_factor_plan {
    bt_triangle_facts facts;     // of the lower triangle
    bt_rowwise_plan rowwise;     // which serves every call
    bt_entrywise_plan entrywise; // this and the next may be empty
    bt_bordered_plan bordered;
    bt_arena memory;
};
