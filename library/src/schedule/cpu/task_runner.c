#include "schedule/cpu/task_runner.h"

#include "runtime/cpu/threads.h"
#include "schedule/cpu/crowding.h"

#include <omp.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>

enum {
    PADDING = 128, // two cache lines, because processors fetch them in pairs
    SPINS = 1000,  // some tens of microseconds: far above a hand-off, far below a time slice
};

typedef struct {
    alignas(PADDING) _Atomic uint32_t next_task; // the list's earlier ones are done
    atomic_bool held;                            // by the thread that is running it
    double finished_at;
} list_state;

typedef struct {
    const bt_work *work;
    int64_t batch_item;
    const bt_task_lists *lists;
    list_state *states;
} task_runner;

size_t bt_task_runner_bytes(int64_t rows)
{
    const int64_t lists = rows < BT_MOST_TASK_LISTS ? rows : BT_MOST_TASK_LISTS;
    return ((size_t)lists * sizeof(list_state)) + PADDING;
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static uint32_t next_task_of(list_state *state)
{
    return atomic_load_explicit(&state->next_task, memory_order_acquire);
}

static bool is_held(list_state *state)
{
    return atomic_load_explicit(&state->held, memory_order_relaxed);
}

// Gives up after `spins`, and at once on a list that no thread is running.
static bool await_task(const task_runner *runner, uint32_t number, int spins)
{
    const bt_cpu_task *task = &runner->lists->tasks[number];
    for (int k = 0; k < task->wait_count; k++) {
        const bt_wait wait = runner->lists->waits[task->first_wait + k];
        list_state *state = &runner->states[wait.list];
        while (next_task_of(state) <= wait.task) {
            if (spins-- == 0 || !is_held(state)) {
                return false;
            }
            relax();
        }
    }
    return true;
}

// Runs the list as far as it goes, unless another thread has it.
static void run_list(const task_runner *runner, int list, int spins)
{
    list_state *state = &runner->states[list];
    if (atomic_exchange_explicit(&state->held, true, memory_order_acquire)) {
        return;
    }
    uint32_t number = next_task_of(state);
    while (number != BT_NO_TASK && await_task(runner, number, spins)) {
        runner->work->do_rows(runner->work->context, runner->batch_item,
                              bt_task_span(runner->lists, number));
        number = runner->lists->tasks[number].next;
        if (number == BT_NO_TASK) {
            state->finished_at = omp_get_wtime();
        }
        atomic_store_explicit(&state->next_task, number, memory_order_release);
    }
    atomic_store_explicit(&state->held, false, memory_order_release);
}

enum { NONE_READY = -1, NONE_LEFT = -2 };

// Looks, from `home` on, for a list that is unfinished, not held and able to go on.
static int find_list(const task_runner *runner, int home)
{
    int found = NONE_LEFT;
    for (int k = 0; k < runner->lists->count; k++) {
        const int list = (home + k) % runner->lists->count;
        const uint32_t number = next_task_of(&runner->states[list]);
        if (number != BT_NO_TASK && !is_held(&runner->states[list])) {
            if (await_task(runner, number, 0)) {
                return list;
            }
            found = NONE_READY;
        }
    }
    return found;
}

// A thread that cannot go on takes up any list that can, so none relies on a thread that is late,
// asleep or was never started.
static void serve(void *context, int thread, int threads)
{
    const task_runner *runner = context;
    const int home = thread * runner->lists->count / threads;
    // With lists to spare, changing lists beats waiting.
    const int spins = threads < runner->lists->count ? 0 : SPINS;
    int idle = 0;
    for (int list = home; list != NONE_LEFT; list = find_list(runner, home)) {
        if (list != NONE_READY) {
            run_list(runner, list, spins);
            idle = 0;
        } else if (idle < SPINS) {
            idle += runner->lists->count;
            relax();
        } else {
            sched_yield();
        }
    }
}

void bt_run_tasks(const bt_work *work, int64_t batch_item, int threads)
{
    char *scratch = work->scratch;
    task_runner runner = {work, batch_item, &work->schedule->lists,
                          (list_state *)(scratch + (-(uintptr_t)scratch % PADDING))};
    const int lists = runner.lists->count;
    for (int list = 0; list < lists; list++) {
        atomic_init(&runner.states[list].next_task, runner.lists->first_task[list]);
        atomic_init(&runner.states[list].held, false);
        runner.states[list].finished_at = 0;
    }
    const double started = omp_get_wtime();
    bt_run_on_threads(threads, serve, &runner);

    double work_ended = started;
    for (int list = 0; list < lists; list++) {
        const double finished_at = runner.states[list].finished_at;
        work_ended = finished_at > work_ended ? finished_at : work_ended;
    }
    bt_crowding_note(started, work_ended, bt_batch_item_cost(work));
}
