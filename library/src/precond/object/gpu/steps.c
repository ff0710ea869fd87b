#include "precond/object/gpu/steps.h"

rocsparse_status bt_run_step(const bt_queue *queue, const bt_step_work *work)
{
    return bt_launch_over(queue, bt_step_kernel(work->step), work->count, work);
}
