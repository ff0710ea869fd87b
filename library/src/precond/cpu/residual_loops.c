#include "precond/residual_steps.h"
#include "schedule/cpu/loop.h"

BT_DEFINE_LOOP(find_remainders, bt_residual_work)
BT_DEFINE_LOOP(measure_remainders, bt_residual_work)
