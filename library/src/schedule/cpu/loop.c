#include "schedule/cpu/loop.h"

#include "schedule/cpu/crowding.h"

#include <omp.h>

enum { ITEMS_PER_CHUNK = 1 << 12, FEWEST_ITEMS_FOR_THREADS = 1 << 15 };

static bool uses_threads(bt_thread_choice threads, int64_t items)
{
    if (threads != BT_THREADS_AUTO) {
        return threads == BT_THREADS_ON;
    }
    return items >= FEWEST_ITEMS_FOR_THREADS && !omp_in_parallel() && !bt_cores_are_crowded();
}

void bt_share_loop(bt_thread_choice threads, int64_t items, bt_chunk_function *loop,
                   const void *work)
{
    // A short loop has threads only if they are forced, and should then have chunks for them.
    const int64_t chunk = items >= FEWEST_ITEMS_FOR_THREADS ? ITEMS_PER_CHUNK : 1 + (items / 8);
    bt_run_in_chunks(items, chunk, uses_threads(threads, items), loop, work);
}

// A stream that is not captured has run all its earlier work.
rocsparse_status bt_run_loop(const bt_queue *queue, bt_loop loop, int64_t items, const void *work)
{
    bt_share_loop(queue->options.threads, items, loop, work);
    return rocsparse_status_success;
}
