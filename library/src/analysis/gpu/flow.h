// Planning a scalar factorization as a flow (flow_layout.h).
#pragma once

#include "analysis/gpu/order.h"

// Whether to count the terms at all.
bool bt_flow_is_possible(const bt_device *device, const bt_plan_facts *facts, int block_dim);

// Takes the counts in `term_starts`, and `sort` has room to sum them. Leaves the plan without a
// flow where that would have too many terms.
rocsparse_status bt_plan_flow(const bt_queue *queue, const bt_factor_analysis *rows,
                              bt_sort_space sort, bt_factor_plan *plan);
