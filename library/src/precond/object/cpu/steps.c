// A step is a loop, which threads share if it is long.
#include "precond/object/cpu/value_loops.h"
#include "precond/object/steps/order_steps.h"
#include "precond/object/steps/pattern_steps.h"
#include "precond/object/steps/value_steps.h"
#include "runtime/cpu/threads.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/crowding.h"

#include <omp.h>

enum { ITEMS_PER_CHUNK = 1 << 12, FEWEST_ITEMS_FOR_THREADS = 1 << 15 };

#define LOOP(name, family)                                                                         \
    case bt_step_##name:                                                                           \
        for (int64_t item = first; item < end; item++) {                                           \
            name(&work.family, item);                                                              \
        }                                                                                          \
        break;
#define ON_PATTERN(name) LOOP(name, assembly)
#define ON_VALUES(name) LOOP(name, values)
#define ON_ORDER(name) LOOP(name, order)

static void run_items(const void *context, int64_t first, int64_t end)
{
    const bt_step_work work = *(const bt_step_work *)context; // which no store can then change
    switch (work.step) {
        BT_PATTERN_STEPS(ON_PATTERN)
        BT_VALUE_STEPS(ON_VALUES)
        BT_ORDER_STEPS(ON_ORDER)
    }
}

typedef struct {
    bt_step_work work;
    bt_thread_choice threads;
} step_arguments;

static bool uses_threads(const step_arguments *step)
{
    if (step->threads != BT_THREADS_AUTO) {
        return step->threads == BT_THREADS_ON;
    }
    return step->work.count >= FEWEST_ITEMS_FOR_THREADS && !omp_in_parallel() &&
           !bt_cores_are_crowded();
}

static void run_step(const void *arguments)
{
    const step_arguments *step = arguments;
    const bt_step_work *work = &step->work;
    // A short loop has threads only if they are forced, and should then have chunks for them.
    const int64_t chunk =
        work->count >= FEWEST_ITEMS_FOR_THREADS ? ITEMS_PER_CHUNK : 1 + (work->count / 8);
    bt_chunk_function *loop = bt_value_loop_for(work);
    bt_run_in_chunks(work->count, chunk, uses_threads(step), loop != NULL ? loop : run_items, work);
}

rocsparse_status bt_run_step(const bt_queue *queue, const bt_step_work *work)
{
    const step_arguments step = {*work, queue->options.threads};
    return work->count > 0 ? bt_submit(queue->stream, run_step, &step, sizeof step)
                           : rocsparse_status_success;
}
