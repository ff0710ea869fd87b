#include "schedule/loop.h"

#include "runtime/gpu/launch.h"

rocsparse_status bt_run_loop(const bt_queue *queue, bt_loop loop, int64_t items, const void *work)
{
    return bt_launch_over(queue, loop, items, work);
}
