// Running a step (common/item.h) over its items, in calls that cannot be captured. A step called
// `name` takes a struct whose first member is `int64_t items`. A file in cpu/ and one in gpu/ each
// turn it into the function bt_name_loop, with the BT_DEFINE_LOOP of their back end.
#pragma once

#include "runtime/device.h"

#ifdef BATON_BACKEND_CPU
typedef void (*bt_loop)(const void *work, int64_t first, int64_t end);
#else
#include "common/gpu/kernel.h"
typedef bt_kernel bt_loop;
#endif

BT_BEGIN_C

// In the stream's order. From the back end.
rocsparse_status bt_run_loop(const bt_queue *queue, bt_loop loop, int64_t items, const void *work);

#define BT_LOOP(queue, name, work) bt_run_loop(queue, bt_##name##_loop(), (work)->items, work)

BT_END_C
