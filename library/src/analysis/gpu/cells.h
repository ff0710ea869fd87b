// Building a plan's cells from its slices.
#pragma once

#include "analysis/gpu/order.h"

// Leaves the plan without cells where the planner expects no gain from them.
// With `terms` it is a flow's plan, and the terms of nodes in cells are rewritten.
rocsparse_status bt_plan_cells(const bt_queue *queue, bt_workspace *space, bt_term *terms,
                               bt_plan *plan);
