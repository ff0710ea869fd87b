// The values of a solve: the copy that SpSV and SpSM keep, and zeros on the diagonal. Baton's
// kernels count such a zero as 1, where cuSPARSE divides by it.
#pragma once

#include "plan.h"

// Gives zero_pivot if the call's diagonal is not unit, and has a zero or a gap. Blocks.
rocsparse_status bt_require_diagonal(bt_kept_plan *plan, const bt_call *call);

// Copies the call's values into the plan.
rocsparse_status bt_capture_values(bt_kept_plan *plan, const bt_call *call);

// Replaces the captured diagonal by the call's values, one for each row. The first use blocks.
rocsparse_status bt_capture_diagonal(bt_kept_plan *plan, const bt_call *call);

// Turns each zero on the captured diagonal into a NaN, which spoils the same results. Blocks.
rocsparse_status bt_spoil_zero_diagonal(bt_kept_plan *plan, const bt_call *call);
