// Which hand-off protocol a launch uses.
#pragma once

#include "runtime/device.h"

// The value protocol needs scratch for all that is handed over; where there is none, the target's
// own flag protocol stands in.
static inline bt_handoff bt_choose_handoff(bt_handoff asked, bool values_fit)
{
    return asked == BT_HANDOFF_VALUE && !values_fit ? BT_HANDOFF_FLAG : asked;
}
