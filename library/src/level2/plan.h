// Plans: what the analysis of a square pattern leaves behind. A plan never changes, and holds no
// pointer into the caller's arrays or into another plan.
#pragma once

#include "runtime/device.h"
#include "schedule/triangle_facts.h"

BT_BEGIN_C

// For solves with one triangle: any value type, block size, diagonal type, column and batch count.
typedef struct bt_plan bt_plan;

// Blocks. Needs at least one row. Columns may be unsorted. Gives invalid_value for broken
// structure (pointers that fall or disagree with the entry count, an index out of range or
// repeated), which it leaves to faults.h to log, and invalid_size for what cannot be held. The plan
// is fastest for blocks of `block_dim`.
rocsparse_status bt_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                bt_triangle triangle, int block_dim, bt_plan **plan);
const bt_triangle_facts *bt_plan_describe(const bt_plan *plan);

// Of device memory.
size_t bt_plan_bytes(const bt_plan *plan);

// Takes NULL. Safe while work that uses the plan is queued.
void bt_plan_destroy(bt_plan *plan);

BT_END_C
