// How kernels add to the totals: each thread gathers its own, and reports them at its end.
// Such kernels are named survey_*, by which the instruction checks know them.
#pragma once

#include "common/gpu/wave.h"
#include "schedule/gpu/totals.h"

// The first SUMS and MAXIMA of bt_totals.
template <int SUMS, int MAXIMA>
struct thread_totals {
    static_assert(SUMS <= BT_MOST_SUMS && MAXIMA <= BT_MOST_MAXIMA);
    uint64_t sums[SUMS > 0 ? SUMS : 1];
    uint32_t maxima[MAXIMA];
};

template <typename Totals>
BT_DEVICE void note_largest(Totals &totals, int which, int64_t value)
{
    totals.maxima[which] = larger(totals.maxima[which], (uint32_t)value);
}

template <typename Totals>
BT_DEVICE void note_first(Totals &totals, int which, bool found, int64_t row)
{
    note_largest(totals, which, found ? BT_NO_PIVOT - row : 0);
}

BT_DEVICE bool is_broken(const bt_totals *totals)
{
    return totals->maxima[BT_FIRST_BROKEN] != 0;
}

// One device atomic a workgroup and total: atomics on one address take turns across the whole chip.
// Every thread of the workgroup calls it.
template <int SUMS, int MAXIMA>
BT_DEVICE void report_totals(const thread_totals<SUMS, MAXIMA> &mine, uint64_t *sums,
                             uint64_t *maxima)
{
    BT_SHARED(uint64_t, group, SUMS + MAXIMA);
    if (thread_id() < SUMS + MAXIMA) {
        group[thread_id()] = 0;
    }
    group_barrier();
    if constexpr (SUMS > 0) {
        BT_UNROLL
        for (int which = 0; which < SUMS; which++) {
            const uint64_t sum = wave_sum(mine.sums[which], 1, wave_size());
            if (lane_id() == 0) {
                shared_add(&group[which], sum);
            }
        }
    }
    BT_UNROLL
    for (int which = 0; which < MAXIMA; which++) {
        const uint32_t largest = wave_max(mine.maxima[which]);
        if (lane_id() == 0) {
            shared_max(&group[SUMS + which], (uint64_t)largest);
        }
    }
    group_barrier();
    if (thread_id() >= SUMS + MAXIMA || group[thread_id()] == 0) {
        return;
    }
    if (thread_id() < SUMS) {
        device_add(sums + thread_id(), group[thread_id()]);
    } else {
        device_max(maxima + (thread_id() - SUMS), group[thread_id()]);
    }
}

template <int SUMS, int MAXIMA>
BT_DEVICE void report_totals(const thread_totals<SUMS, MAXIMA> &mine, bt_totals *totals)
{
    report_totals(mine, totals->sums, totals->maxima);
}
