// Small kernels for test_rules.py: a right one of each kind, and others with one fault each.
#include "common/gpu/handoff.h"

struct work {
    channel<double> results;
    uint64_t *totals;
    const int *inputs;
    int count;
};

enum fault {
    none,
    no_pause,
    plain_poll,
    plain_flag,
    plain_result_store,
    plain_result_load,
    no_store_wait,
    skippable_store_wait,
    far_skippable_store_wait,
    early_store_wait,
    device_fences,
    no_release,
    gfx9_wait_as_release,
    no_acquire,
    no_lds,
    no_barrier,
    atomic_per_row,
    ticket_per_row,
    flat,
    no_dpp,
    extra_trip,
    reloading
};

// Keeps a plain load inside its loop.
BT_DEVICE void forget_memory()
{
    asm volatile("" ::: "memory");
}

template <fault FAULT, typename Number>
BT_DEVICE Number await_change(const Number *address, Number pending)
{
    for (;;) {
        const Number seen = FAULT == plain_poll ? load_plain(address) : load_device(address);
        if (!wave_any(seen == pending)) {
            return seen;
        }
        forget_memory();
        if (FAULT != no_pause) {
            keep_waiting(thread_id());
        }
    }
}

template <fault FAULT>
BT_DEVICE void pass_value(const work &w)
{
    double *mine = w.results.values + thread_id();
#ifdef __AMDGCN__
    if (FAULT == flat) {
        asm volatile("" : "+v"(mine));
    }
#endif
    const double value = await_change<FAULT>(mine + w.count, -1.0);
    FAULT == plain_result_store ? store_plain(mine, value) : store_device(mine, value);
}

template <fault FAULT>
BT_DEVICE void raise_flag(const work &w)
{
    uint8_t *flag = w.results.flags + thread_id();
    forget_memory();
    FAULT == plain_flag ? store_plain(flag, FLAG_RAISED) : store_device(flag, FLAG_RAISED);
}

template <fault FAULT>
BT_DEVICE void pass_relaxed(const work &w)
{
    double *mine = w.results.values + thread_id();
    await_change<FAULT>(w.results.flags + thread_id() + w.count, (uint8_t)0xff);
    FAULT == device_fences ? fence_acquire_device() : fence_acquire_group();
    const double *theirs = mine + w.count;
    const double value = FAULT == plain_result_load ? load_plain(theirs) : load_device(theirs);
    if (FAULT == early_store_wait) {
        wait_for_stores();
    }
    FAULT == plain_result_store ? store_plain(mine, value) : store_device(mine, value);
    FAULT == device_fences ? fence_release_device() : fence_release_group();
    const bool skippable = FAULT == skippable_store_wait || FAULT == far_skippable_store_wait;
    if (skippable ? w.count > 1 : FAULT != no_store_wait && FAULT != early_store_wait) {
        wait_for_stores();
#ifdef __AMDGCN__
        if (FAULT == far_skippable_store_wait) {
            asm volatile(".space 140000"); // beyond the reach of a branch instruction
        }
#endif
    }
    raise_flag<FAULT>(w);
}

template <fault FAULT>
BT_DEVICE void pass_fenced(const work &w)
{
    double *mine = w.results.values + thread_id();
    await_change<FAULT>(w.results.flags + thread_id() + w.count, (uint8_t)0xff);
    FAULT == no_acquire ? fence_acquire_group() : fence_acquire_device();
    store_plain(mine, load_plain(mine + w.count));
    if (FAULT == gfx9_wait_as_release) {
#ifdef __AMDGCN__
        asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
#endif
    } else if (FAULT != no_release) {
        fence_release_device();
    }
    raise_flag<FAULT>(w);
}

template <fault FAULT>
BT_DEVICE void gather(const work &w)
{
    BT_SHARED(uint64_t, group, 1);
    group[0] = 0;
    group_barrier();
    uint64_t largest = 0;
    BT_FOR_EACH (row, w.count) {
        largest = larger(largest, (uint64_t)w.inputs[row]);
        if (FAULT == ticket_per_row) {
            largest += device_add(w.totals + 1, largest);
        }
        if (FAULT == atomic_per_row) {
            device_max(w.totals + 1, largest);
        }
    }
    if (FAULT != no_lds) {
        shared_max(group, largest);
    }
    FAULT == no_barrier ? forget_memory() : group_barrier();
    if (thread_id() == 0) {
        device_max(w.totals, FAULT == no_lds ? largest : group[0]);
    }
}

template <fault FAULT>
BT_DEVICE void sum_row(const work &arguments)
{
    const work &w = arguments_afresh(arguments);
    const int present = w.inputs[thread_id()];
    have_ready(w.results.values);
    double sum = 0;
    BT_UNROLL
    for (int i = 0; i < 8; i++) {
        if (present >> i & 1) {
            sum += (FAULT == reloading ? arguments_afresh(w) : w).results.values[thread_id() << i];
        }
    }
    if (FAULT != no_dpp) {
        sum = wave_sum(sum, 1, wave_size());
    }
    w.results.values[thread_id()] = FAULT == extra_trip ? sum + wave_read(sum, present) : sum;
}

#define SPECIMEN(name, ...)                                                                        \
    extern "C" __global__ __launch_bounds__(BT_GROUP_SIZE) void name(work w)                       \
    {                                                                                              \
        __VA_ARGS__(w);                                                                            \
    }

SPECIMEN(right_by_value, pass_value<none>)
SPECIMEN(nameless, pass_value<none>)
SPECIMEN(nameless_without_pause, pass_value<no_pause>)
SPECIMEN(never_waits_by_value, gather<none>)
SPECIMEN(no_pause_by_value, pass_value<no_pause>)
SPECIMEN(plain_poll_by_value, pass_value<plain_poll>)
SPECIMEN(plain_result_store_by_value, pass_value<plain_result_store>)

SPECIMEN(relaxed_by_flag, pass_relaxed<none>)
SPECIMEN(plain_poll_by_flag, pass_relaxed<plain_poll>)
SPECIMEN(plain_flag_by_flag, pass_relaxed<plain_flag>)
SPECIMEN(plain_result_store_by_flag, pass_relaxed<plain_result_store>)
SPECIMEN(plain_result_load_by_flag, pass_relaxed<plain_result_load>)
SPECIMEN(no_store_wait_by_flag, pass_relaxed<no_store_wait>)
SPECIMEN(skippable_store_wait_by_flag, pass_relaxed<skippable_store_wait>)
SPECIMEN(far_skippable_store_wait_by_flag, pass_relaxed<far_skippable_store_wait>)
SPECIMEN(early_store_wait_by_flag, pass_relaxed<early_store_wait>)
SPECIMEN(device_scope_by_flag, pass_relaxed<device_fences>)

SPECIMEN(right_by_fence, pass_fenced<none>)
SPECIMEN(no_release_by_fence, pass_fenced<no_release>)
SPECIMEN(gfx9_wait_by_fence, pass_fenced<gfx9_wait_as_release>)
SPECIMEN(no_acquire_by_fence, pass_fenced<no_acquire>)

SPECIMEN(survey_right, gather<none>)
SPECIMEN(survey_no_lds, gather<no_lds>)
SPECIMEN(survey_no_barrier, gather<no_barrier>)
SPECIMEN(survey_atomic_per_row, gather<atomic_per_row>)
SPECIMEN(survey_ticket_per_row, gather<ticket_per_row>)

SPECIMEN(flat_by_value, pass_value<flat>)
SPECIMEN(solve_cells_right, sum_row<none>)
SPECIMEN(solve_cells_no_dpp, sum_row<no_dpp>)
SPECIMEN(solve_cells_extra_trip, sum_row<extra_trip>)
SPECIMEN(solve_cells_reloading, sum_row<reloading>)

static __device__ __attribute__((noinline)) void far_away(double *values)
{
    values[0] *= values[1];
}

BT_DEVICE void call_out(const work &w)
{
    far_away(w.results.values);
}
SPECIMEN(calls, call_out)

// More values are alive at once than any target has registers for.
BT_DEVICE void hold_too_much(const work &w)
{
    constexpr int HELD = 280;
    volatile double *values = w.results.values + thread_id();
    double held[HELD];
    BT_UNROLL
    for (int i = 0; i < HELD; i++) {
        held[i] = *values;
    }
    BT_UNROLL
    for (int i = 0; i < HELD; i++) {
        *values = held[i];
    }
}
SPECIMEN(spills, hold_too_much)

BT_DEVICE void hold_too_many_scalars(const work & /*w*/)
{
#ifdef __AMDGCN__
    int held[120];
    BT_UNROLL
    for (int &value : held) {
        asm volatile("s_mov_b32 %0, 0" : "=s"(value));
    }
    BT_UNROLL
    for (const int value : held) {
        asm volatile("" ::"s"(value));
    }
#endif
}
SPECIMEN(scalar_spills, hold_too_many_scalars)

BT_DEVICE void index_an_array(const work &w)
{
    volatile int table[64];
    table[w.count & 63] = w.count;
    w.totals[0] = table[w.inputs[thread_id()] & 63];
}
SPECIMEN(scratch, index_an_array)
