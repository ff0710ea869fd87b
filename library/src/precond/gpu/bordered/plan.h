// The analysis for the bordered algorithm.
#pragma once

#include "precond/gpu/bordered/layout.h"
#include "precond/gpu/updates.h"
#include "schedule/gpu/schedule.h"

BT_BEGIN_C

// It cannot serve a missing diagonal, ILU0 of an unsymmetric pattern, scalars or large blocks.
bool bt_bordered_is_possible(const bt_factor_rows *rows, const bt_triangle_facts *facts,
                             int block_dim);

// From the counted updates.
bool bt_bordered_pays(const bt_triangle_facts *facts, const bt_updates *updates);

// Blocks. Needs the listed updates.
rocsparse_status bt_plan_bordered(bt_arena *arena, const bt_updates *updates,
                                  const bt_triangle_facts *facts, int block_dim,
                                  bt_arena *plan_memory, bt_bordered_plan *plan);

typedef struct {
    bt_updates updates;
    bt_order order;
    bt_bordered_plan plan;
    int64_t *thread_of;       // by slot: who has the diagonal block, counted through all slices
    int64_t *triangle_starts; // by edge, and one more
    int32_t *uses_shared_channel;
    int side;
    bool may_use_shared_channel;
} bt_bordered_analysis;

typedef struct {
    bt_kernel size_borders, describe_borders, describe_edges, list_triangles;
} bt_bordered_kernels;

bt_bordered_kernels bt_get_bordered_kernels(void);

BT_END_C
