// Building a solve's cells from its slices.
#pragma once

#include "analysis/gpu/order.h"

// Leaves the plan without cells where the planner expects no gain from them.
rocsparse_status bt_plan_cells(const bt_queue *queue, bt_workspace *space, bt_plan *plan);
