#include "schedule/cpu/dispatch.h"

#include "runtime/cpu/threads.h"
#include "schedule/cpu/crowding.h"
#include "schedule/cpu/task_runner.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>

static int threads_at_hand(const bt_work *work)
{
    const bt_cpu_schedule *schedule = work->schedule;
    if (schedule->mode == BT_THREADS_ON) {
        return omp_get_max_threads();
    }
    // The smallest calls cannot afford to weigh the methods, and inside the caller's parallel
    // region the cores are taken.
    if (schedule->mode == BT_THREADS_OFF ||
        (double)work->batch_items * bt_batch_item_cost(work) < BT_COST_THREADS ||
        omp_in_parallel()) {
        return 1;
    }
    const int allowed = omp_get_max_threads();
    return allowed < schedule->processors ? allowed : schedule->processors;
}

static int64_t pieces_of_an_item(const bt_work *work, int threads)
{
    return work->independent_rows && work->batch_items < threads ? threads : 1;
}

// Pieces that need nothing of each other.
typedef struct {
    const bt_work *work;
    int64_t per_item;
    _Atomic int64_t unfinished;
    double finished_at;
} piece_work;

static void take_pieces(void *context, int thread, int threads)
{
    (void)thread;
    (void)threads;
    piece_work *all = context;
    const bt_work *work = all->work;
    const int64_t rows = work->schedule->rows;
    int64_t done = 0;
#pragma omp for schedule(guided) nowait
    for (int64_t k = 0; k < work->batch_items * all->per_item; k++) {
        const int64_t piece = k % all->per_item;
        const bt_row_span span = {.begin = rows * piece / all->per_item,
                                  .end = rows * (piece + 1) / all->per_item};
        work->do_rows(work->context, k / all->per_item, span);
        done++;
    }
    if (done > 0 && atomic_fetch_sub(&all->unfinished, done) == done) {
        all->finished_at = omp_get_wtime();
    }
}

static void run_apart(const bt_work *work, int threads)
{
    const int64_t per_item = pieces_of_an_item(work, threads);
    piece_work all = {work, per_item, work->batch_items * per_item, 0};
    const double started = omp_get_wtime();
    bt_run_on_threads(threads, take_pieces, &all);
    bt_crowding_note(started, all.finished_at,
                     (double)work->batch_items * bt_batch_item_cost(work));
}

static double time_apart(const bt_work *work, int threads)
{
    const int64_t pieces = pieces_of_an_item(work, threads);
    const int64_t rounds = ((work->batch_items * pieces) + threads - 1) / threads;
    return (bt_batch_item_cost(work) * (double)rounds / (double)pieces) + bt_start_cost(threads);
}

static double time_in_lists(const bt_work *work, int threads)
{
    const bt_task_lists *lists = &work->schedule->lists;
    if (lists->count == 0 || work->independent_rows) {
        return INFINITY;
    }
    const double lists_a_thread = lists->count > threads ? (double)lists->count / threads : 1;
    return (double)work->batch_items * lists_a_thread * bt_task_lists_time(lists, work->scale);
}

typedef enum { PLAIN_LOOP, LOOP_FOR_LACK_OF_THREADS, APART, IN_TASK_LISTS } method;

static method choose_method(const bt_work *work, int threads)
{
    if (threads == 1) {
        return PLAIN_LOOP;
    }
    if (work->schedule->mode == BT_THREADS_ON) {
        return work->batch_items <= threads && isfinite(time_in_lists(work, threads))
                   ? IN_TASK_LISTS
                   : APART;
    }
    const double limit = BT_WORTHWHILE * (double)work->batch_items * bt_batch_item_cost(work);
    const double apart = time_apart(work, threads);
    const double in_lists = time_in_lists(work, threads);
    if (apart > limit && in_lists > limit) {
        return PLAIN_LOOP;
    }
    if (bt_cores_are_crowded()) {
        return LOOP_FOR_LACK_OF_THREADS;
    }
    return apart <= in_lists ? APART : IN_TASK_LISTS;
}

static void reset_records(const bt_work *work, method chosen)
{
    const bt_kernel_kind threads = work->packed ? BT_KERNEL_PACKED_THREADS : BT_KERNEL_THREADS;
    const bt_kernel_kind loop = work->packed ? BT_KERNEL_PACKED_LOOP : BT_KERNEL_LOOP;
    for (int64_t instance = 0; instance < work->instances; instance++) {
        work->records[instance] = bt_fresh_record(
            work->missing_diagonal, chosen == APART || chosen == IN_TASK_LISTS ? threads : loop,
            chosen == LOOP_FOR_LACK_OF_THREADS ? BT_FALLBACK_NO_THREADS : BT_FALLBACK_NONE);
    }
}

void bt_dispatch(const bt_work *work)
{
    int threads = threads_at_hand(work);
    method chosen = choose_method(work, threads);
    if (chosen == APART || chosen == IN_TASK_LISTS) {
        const int lists = work->schedule->lists.count;
        const int wanted = chosen == IN_TASK_LISTS && lists < threads ? lists : threads;
        threads = bt_obtainable_threads(wanted);
        if (threads == 1) {
            chosen = wanted > 1 ? LOOP_FOR_LACK_OF_THREADS : PLAIN_LOOP;
        }
    }
    reset_records(work, chosen);
    if (chosen == APART) {
        run_apart(work, threads);
        return;
    }
    for (int64_t batch_item = 0; batch_item < work->batch_items; batch_item++) {
        if (chosen == IN_TASK_LISTS) {
            bt_run_tasks(work, batch_item, threads);
        } else {
            work->do_rows(work->context, batch_item, (bt_row_span){.end = work->schedule->rows});
        }
    }
}
