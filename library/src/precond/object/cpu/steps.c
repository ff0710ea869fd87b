// A step is a loop.
#include "precond/object/steps/order_steps.h"
#include "precond/object/steps/pattern_steps.h"
#include "precond/object/steps/value_steps.h"
#include "runtime/host/stream.h"

#define LOOP(name, family)                                                                         \
    case bt_step_##name:                                                                           \
        for (int64_t item = 0; item < work.count; item++) {                                        \
            name(&work.family, item);                                                              \
        }                                                                                          \
        break;
#define ON_PATTERN(name) LOOP(name, assembly)
#define ON_VALUES(name) LOOP(name, values)
#define ON_ORDER(name) LOOP(name, order)

static void run_step(const void *arguments)
{
    const bt_step_work work = *(const bt_step_work *)arguments; // which no store can then change
    switch (work.step) {
        BT_PATTERN_STEPS(ON_PATTERN)
        BT_VALUE_STEPS(ON_VALUES)
        BT_ORDER_STEPS(ON_ORDER)
    }
}

rocsparse_status bt_run_step(const bt_queue *queue, const bt_step_work *work)
{
    return bt_submit(queue->stream, run_step, work, sizeof *work);
}
