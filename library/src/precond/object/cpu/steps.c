// A step is a loop on the host.
#include "precond/object/cpu/value_loops.h"
#include "precond/object/steps/fill_steps.h"
#include "precond/object/steps/order_steps.h"
#include "precond/object/steps/pattern_steps.h"
#include "precond/object/steps/value_steps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/loop.h"

#define LOOP(name, family)                                                                         \
    case bt_step_##name:                                                                           \
        for (int64_t item = first; item < end; item++) {                                           \
            name(&work.family, item);                                                              \
        }                                                                                          \
        break;
#define ON_PATTERN(name) LOOP(name, assembly)
#define ON_VALUES(name) LOOP(name, values)
#define ON_ORDER(name) LOOP(name, order)
#define ON_FILL(name) LOOP(name, fill)

static void run_items(const void *context, int64_t first, int64_t end)
{
    const bt_step_work work = *(const bt_step_work *)context; // which no store can then change
    switch (work.step) {
        BT_PATTERN_STEPS(ON_PATTERN)
        BT_VALUE_STEPS(ON_VALUES)
        BT_ORDER_STEPS(ON_ORDER)
        BT_FILL_STEPS(ON_FILL)
    }
}

typedef struct {
    bt_step_work work;
    bt_thread_choice threads;
} step_arguments;

static void run_step(const void *arguments)
{
    const step_arguments *step = arguments;
    const bt_step_work *work = &step->work;
    bt_chunk_function *loop = bt_value_loop_for(work);
    bt_share_loop(step->threads, work->count, loop != NULL ? loop : run_items, work);
}

rocsparse_status bt_run_step(const bt_queue *queue, const bt_step_work *work)
{
    const step_arguments step = {*work, queue->options.threads};
    return work->count > 0 ? bt_submit(queue->stream, run_step, &step, sizeof step)
                           : rocsparse_status_success;
}
