#include "schedule/cpu/relay.h"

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
    alignas(PADDING) _Atomic uint32_t next_task; // the lane's earlier ones are done
    atomic_bool held;                            // by the thread that is running it
    double finished_at;
} lane_state;

typedef struct {
    const bt_work *work;
    int64_t job;
    const bt_lanes *lanes;
    lane_state *states;
} relay;

size_t bt_relay_scratch_bytes(int64_t rows)
{
    const int64_t lanes = rows < BT_MAX_LANES ? rows : BT_MAX_LANES;
    return ((size_t)lanes * sizeof(lane_state)) + PADDING;
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static uint32_t next_task_of(lane_state *state)
{
    return atomic_load_explicit(&state->next_task, memory_order_acquire);
}

static bool is_held(lane_state *state)
{
    return atomic_load_explicit(&state->held, memory_order_relaxed);
}

// Gives up after `spins`, and at once on a lane that no thread is running.
static bool await_task(const relay *run, uint32_t number, int spins)
{
    const bt_task *task = &run->lanes->tasks[number];
    for (int k = 0; k < task->wait_count; k++) {
        const bt_wait wait = run->lanes->waits[task->first_wait + k];
        lane_state *state = &run->states[wait.lane];
        while (next_task_of(state) <= wait.task) {
            if (spins-- == 0 || !is_held(state)) {
                return false;
            }
            relax();
        }
    }
    return true;
}

// Runs the lane as far as it goes, unless another thread has it.
static void run_lane(const relay *run, int lane, int spins)
{
    lane_state *state = &run->states[lane];
    if (atomic_exchange_explicit(&state->held, true, memory_order_acquire)) {
        return;
    }
    uint32_t number = next_task_of(state);
    while (number != BT_NO_TASK && await_task(run, number, spins)) {
        run->work->sweep(run->work->context, run->job, bt_task_span(run->lanes, number));
        number = run->lanes->tasks[number].next;
        if (number == BT_NO_TASK) {
            state->finished_at = omp_get_wtime();
        }
        atomic_store_explicit(&state->next_task, number, memory_order_release);
    }
    atomic_store_explicit(&state->held, false, memory_order_release);
}

enum { NONE_READY = -1, NONE_LEFT = -2 };

// Looks, from `home` on, for a lane that is unfinished, not held and able to go on.
static int find_lane(const relay *run, int home)
{
    int found = NONE_LEFT;
    for (int k = 0; k < run->lanes->count; k++) {
        const int lane = (home + k) % run->lanes->count;
        const uint32_t number = next_task_of(&run->states[lane]);
        if (number != BT_NO_TASK && !is_held(&run->states[lane])) {
            if (await_task(run, number, 0)) {
                return lane;
            }
            found = NONE_READY;
        }
    }
    return found;
}

// A thread that cannot go on takes up any lane that can, so none relies on a thread that is late,
// asleep or was never started.
static void serve(const relay *run, int thread, int threads)
{
    const int home = thread * run->lanes->count / threads;
    // With lanes to spare, changing lanes beats waiting.
    const int spins = threads < run->lanes->count ? 0 : SPINS;
    int idle = 0;
    for (int lane = home; lane != NONE_LEFT; lane = find_lane(run, home)) {
        if (lane != NONE_READY) {
            run_lane(run, lane, spins);
            idle = 0;
        } else if (idle < SPINS) {
            idle += run->lanes->count;
            relax();
        } else {
            sched_yield();
        }
    }
}

void bt_relay_run(const bt_work *work, int64_t job, int threads)
{
    char *scratch = work->scratch;
    const relay run = {work, job, &work->schedule->lanes,
                       (lane_state *)(scratch + (-(uintptr_t)scratch % PADDING))};
    const int lanes = run.lanes->count;
    for (int lane = 0; lane < lanes; lane++) {
        atomic_init(&run.states[lane].next_task, run.lanes->first_task[lane]);
        atomic_init(&run.states[lane].held, false);
        run.states[lane].finished_at = 0;
    }
    const double started = omp_get_wtime();
#pragma omp parallel num_threads(threads < lanes ? threads : lanes)
    serve(&run, omp_get_thread_num(), omp_get_num_threads());

    double work_ended = started;
    for (int lane = 0; lane < lanes; lane++) {
        const double finished_at = run.states[lane].finished_at;
        work_ended = finished_at > work_ended ? finished_at : work_ended;
    }
    bt_crowding_note(started, work_ended, bt_job_cost(work));
}
