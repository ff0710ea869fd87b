// The analysis for the entrywise algorithm.
#pragma once

#include "precond/gpu/entrywise/layout.h"
#include "precond/gpu/updates.h"

BT_BEGIN_C

bool bt_entrywise_is_possible(const bt_options *options, const bt_triangle_facts *facts,
                              int block_dim);

// From the counted updates.
bool bt_entrywise_pays(const bt_costs *costs, const bt_triangle_facts *facts,
                       const bt_updates *updates);

// Blocks. Needs the listed updates.
rocsparse_status bt_plan_entrywise(bt_arena *arena, const bt_updates *updates,
                                   const bt_triangle_facts *facts, bt_arena *plan_memory,
                                   bt_entrywise_plan *plan);

// The graph's terms are the updates, and a need that is none is the complement of a constant's
// position.
typedef struct {
    bt_updates updates;
    int64_t *nodes_before; // by position, and one more
    int32_t *position_of;  // by node
    bt_order order;
    int32_t gated_terms;        // the fewest in a node for its slice to get a gate
    bool sets_late_terms_apart; // in those slices, which costs time where the levels are wide
    bt_entrywise_plan plan;
} bt_entrywise_analysis;

typedef struct {
    bt_kernel mark_nodes, describe_nodes, pack_nodes;
} bt_entrywise_kernels;

bt_entrywise_kernels bt_get_entrywise_kernels(void);

BT_END_C
