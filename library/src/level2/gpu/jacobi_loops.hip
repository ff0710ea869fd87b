#include "level2/jacobi_steps.h"
#include "schedule/gpu/loop.h"

BT_DEFINE_LOOP(split_row, bt_jacobi_work)
BT_DEFINE_LOOP(finish_sweep, bt_jacobi_work)
BT_DEFINE_LOOP(measure_residual, bt_jacobi_work)
