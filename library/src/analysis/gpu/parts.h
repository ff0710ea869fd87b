// The order of the parts of a factorization's long rows.
#pragma once

#include "analysis/gpu/order.h"

// A row's later parts wait for its earlier ones. Taken side by side in a wide level, they would
// fill the device with idle waves, so among neighbouring rows all first parts go first, and so on.
rocsparse_status bt_stagger_parts(const bt_queue *queue, const bt_order_work *order,
                                  const bt_plan_facts *facts, bt_slices slices);
