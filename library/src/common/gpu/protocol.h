// Which hand-off protocol a launch uses.
#pragma once

#include "common/runtime.h"

// Never BT_HANDOFF_AUTO. The value protocol needs scratch for all that is handed over; where there
// is none, the target's own flag protocol stands in, whatever was asked for.
static inline bt_handoff bt_choose_handoff(bt_handoff asked, bool values_fit)
{
    if (asked == BT_HANDOFF_FLAG || asked == BT_HANDOFF_FENCE) {
        return asked;
    }
    return values_fit ? BT_HANDOFF_VALUE : BT_HANDOFF_FLAG;
}
