// The kernel that packs a solve's plan.
#pragma once

#include "level2/gpu/layout.h"
#include "schedule/gpu/triangle.h"

BT_BEGIN_C

typedef struct {
    bt_triangle_graph triangle;
    bt_order order;
    bt_solve_layout layout;
} bt_solve_packing;

bt_kernel bt_pack_solve_kernel(void);

BT_END_C
