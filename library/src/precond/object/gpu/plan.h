// A GPU's plan for an apply.
#pragma once

#include "precond/object/gpu/layout.h"

// A layout, and what its launch is sized by.
typedef struct {
    bt_packed_layout layout; // no nodes: there is none
    int64_t levels;
} bt_packed_graph;

struct bt_apply_plan {
    bt_apply_spec spec;
    bt_apply_kernel kernel;
    bt_packed_graph plain;
    bt_cells cells; // of the plain graph
    // Where levels are merged, the plain graph is the fall-back for weights that grow.
    bt_packed_graph merged;
    bt_merge_layout merging;
    uint32_t *may_merge;
    bool weights_grew; // at its making, so that it was made again without them
    int instances;     // the vectors that one launch can take
    bt_arena memory;
};
