#include "schedule/cpu/crowding.h"

#include "schedule/cpu/cost_model.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>

// Each stall is a debt of this many times its length, which the passing time pays off.
#define REPAYMENT 32
// Seconds of stalls that are let pass, as hiccups of a quiet machine.
#define ALLOWANCE 0.01
// Shorter ones are a thread waking up; longer ones a suspended process or a debugger.
#define SHORTEST_STALL 0.0002
#define LONGEST_STALL 0.02

// When the debt will be gone, by omp_get_wtime. A lost update only forgets one stall.
static _Atomic double paid_off_at;

bool bt_cores_are_crowded(void)
{
    const double paid_off = atomic_load_explicit(&paid_off_at, memory_order_relaxed);
    return paid_off > 0 && paid_off - omp_get_wtime() > REPAYMENT * ALLOWANCE;
}

void bt_crowding_note(double started, double work_ended, double plain_cost)
{
    const double now = omp_get_wtime();
    // Only a wait that made threads lose to the plain loop counts.
    const double stall = fmin(now - work_ended, now - started - (plain_cost * BT_COST_SECONDS));
    if (stall > SHORTEST_STALL) {
        const double paid_off = atomic_load_explicit(&paid_off_at, memory_order_relaxed);
        const double debt = REPAYMENT * fmin(stall, LONGEST_STALL);
        atomic_store_explicit(&paid_off_at, fmax(paid_off, now) + debt, memory_order_relaxed);
    }
}
