// The kernel that runs a step.
#pragma once

#include "precond/object/steps/steps.h"
#include "runtime/gpu/launch.h"

BT_BEGIN_C

bt_kernel bt_step_kernel(bt_step step);

BT_END_C
