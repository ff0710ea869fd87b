#include "trials.h"

#include "common/gpu/handoff.h"

BT_DEVICE void check(const trial_arguments &a, bool holds)
{
    if (!holds) {
        device_add(a.mistakes, (uint64_t)1);
    }
}

BT_DEVICE int32_t *own_word(const trial_arguments &a)
{
    return a.words + group_id() * BT_GROUP_SIZE + thread_id();
}

template <typename Word>
BT_DEVICE Word load_word(bool plain, const Word *address)
{
    return plain ? load_plain(address) : load_device(address);
}

BT_DEVICE void store_word(bool plain, int32_t *address, int32_t value)
{
    plain ? store_plain(address, value) : store_device(address, value);
}

BT_DEVICE void wait_for_flag(const trial_arguments &a, int64_t flag)
{
    while (wave_any(load_device(a.flags + flag) != FLAG_RAISED)) {
        keep_waiting((int)flag + 1);
    }
}

// --- the memory system ---

// A device-scope store passes by the L1, which keeps the line that an earlier plain load left.
BT_KERNEL plain_load_after_device_store(trial_arguments a)
{
    check(a, load_plain(own_word(a)) == -1);
    store_device(own_word(a), 7);
    wait_for_stores();
    check(a, load_word(!a.right, own_word(a)) == 7);
}

// As in a right-looking elimination, each step loads an entry that the step before has updated.
BT_KERNEL reload_without_wait(trial_arguments a)
{
    for (int step = 0; step < 4; step++) {
        store_device(own_word(a), load_device(own_word(a)) + 1);
        if (a.right) {
            wait_for_stores();
        }
    }
    wait_for_stores();
    check(a, load_device(own_word(a)) == 3);
}

// A workgroup's plain stores need no wait to be seen within it, even when its L1 is emptied.
BT_KERNEL device_stores_across_a_barrier(trial_arguments a)
{
    store_word(a.right, own_word(a), thread_id());
    group_barrier();
    fence_acquire_device();
    const int other = BT_GROUP_SIZE - 1 - thread_id();
    check(a, load_plain(own_word(a) - thread_id() + other) == other);
}

enum omission { STORE_WAIT, BARRIER, RELEASE, RELEASE_IN_EVERY_WAVE, ACQUIRE };

// The workgroups form a chain: each adds one to the words of the one before, under one flag.
template <omission OMITTED>
BT_KERNEL relay(trial_arguments a)
{
    const auto has = [&a](omission step) { return a.right || step != OMITTED; };
    const bool fenced = OMITTED >= RELEASE;
    const int64_t ticket = take_ticket(a.counter);
    int32_t *word = a.words + ticket * BT_GROUP_SIZE + thread_id();
    int32_t value = 0;
    if (ticket > 0) {
        load_plain(word - BT_GROUP_SIZE); // leaves a line that is about to go stale
        wait_for_flag(a, ticket - 1);
        if (fenced && has(ACQUIRE)) {
            fence_acquire_device();
        }
        value = load_word(fenced, word - BT_GROUP_SIZE);
    }
    check(a, value == ticket);
    store_word(fenced, word, value + 1);
    if (fenced && has(RELEASE) && (has(RELEASE_IN_EVERY_WAVE) || wave_id() == 0)) {
        fence_release_device();
    } else if (has(STORE_WAIT) && has(RELEASE_IN_EVERY_WAVE)) {
        wait_for_stores();
    }
    if (has(BARRIER)) {
        group_barrier();
    }
    if (thread_id() == 0) {
        store_device(a.flags + ticket, FLAG_RAISED);
    }
}

// Workgroups behind different L2s write every sixth byte of the same lines, and must lose none.
BT_KERNEL bytes_of_one_line(trial_arguments a)
{
    store_plain(a.flags + thread_id() * TRIAL_GROUPS + group_id(), FLAG_RAISED);
    if (a.right) {
        fence_release_device();
    }
    if (take_ticket(a.counter) == TRIAL_GROUPS - 1) {
        for (int at = thread_id(); at < TRIAL_WORDS; at += BT_GROUP_SIZE) {
            check(a, load_device(a.flags + at) == FLAG_RAISED);
        }
    }
}

BT_KERNEL add_without_atomic(trial_arguments a)
{
    if (a.right) {
        device_add(a.words, 1);
    } else {
        store_device(a.words, load_device(a.words) + 1);
    }
    wait_for_stores();
    if (take_ticket(a.counter) == TRIAL_GROUPS - 1) {
        check(a, load_device(a.words) == TRIAL_WORDS - 1);
    }
}

// --- progress ---

BT_DEVICE void pass_flag_on(const trial_arguments &a, int64_t ticket)
{
    if (ticket > 0) {
        wait_for_flag(a, ticket - 1);
    }
    store_device(a.flags + ticket, FLAG_RAISED);
}

BT_KERNEL work_by_group_index(trial_arguments a)
{
    pass_flag_on(a, a.right ? take_ticket(a.counter) : group_id());
}

BT_KERNEL wait_for_own_row(trial_arguments a)
{
    const int64_t ticket = take_ticket(a.counter);
    if (ticket == TRIAL_GROUPS - 1 && !a.right) {
        wait_for_flag(a, ticket);
    }
    pass_flag_on(a, ticket);
}

BT_KERNEL poll_through_the_caches(trial_arguments a)
{
    const int64_t ticket = take_ticket(a.counter);
    if (thread_id() == 0) {
        while (ticket > 0 && load_word(!a.right, a.flags + ticket - 1) != FLAG_RAISED) {
        }
        store_device(a.flags + ticket, FLAG_RAISED);
    }
}

// Each lane needs its left neighbour's word, and only a uniform loop lets that one store it.
BT_KERNEL spin_on_own_wave(trial_arguments a)
{
    bool done = false;
    do {
        int32_t left = 0;
        do {
            left = lane_id() == 0 ? 0 : load_device(own_word(a) - 1);
        } while (!a.right && left < 0);
        if (!done && left >= 0) {
            check(a, left == lane_id());
            store_device(own_word(a), left + 1);
            done = true;
        }
        keep_waiting(-1);
    } while (wave_any(!done));
}

// --- lockstep ---

BT_KERNEL wave_read_in_a_branch(trial_arguments a)
{
    if (a.right || lane_id() != 5) {
        check(a, wave_read(0.5 * lane_id(), lane_id() ^ 1) == 0.5 * (lane_id() ^ 1));
    }
    check(a, wave_ballot(lane_id() % 31 == 1) == (wave_size() == 32 ? 0x2 : 0x8000000100000002));
}

BT_KERNEL read_a_lane_that_returned(trial_arguments a)
{
    if (lane_id() > 0) {
        check(a, wave_ballot(true) == (UINT64_MAX >> (64 - wave_size())) - 1);
        check(a, wave_read(7, a.right ? 1 : 0) == 7);
    }
}

BT_KERNEL wait_in_a_branch(trial_arguments a)
{
    if (a.right || lane_id() > 0) {
        keep_waiting(-1);
    }
}

BT_KERNEL barrier_in_a_branch(trial_arguments a)
{
    if (a.right || wave_id() == 1) {
        group_barrier();
    }
    group_barrier();
}

// --- shared memory and bounds ---

BT_KERNEL shared_memory_not_cleared(trial_arguments a)
{
    BT_SHARED(uint64_t, total, 1);
    if (a.right && thread_id() == 0) {
        total[0] = 0;
    }
    group_barrier();
    shared_add(total, 1);
    group_barrier();
    check(a, total[0] == BT_GROUP_SIZE);
}

BT_KERNEL no_wave_barrier(trial_arguments a)
{
    BT_SHARED(int32_t, slots, BT_GROUP_SIZE);
    slots[thread_id()] = thread_id();
    if (a.right) {
        wave_barrier();
    }
    check(a, slots[thread_id() & ~1] == (thread_id() & ~1));
}

BT_KERNEL store_past_shared_array(trial_arguments a)
{
    BT_SHARED(int32_t, slots, BT_GROUP_SIZE);
    store_shared(slots + thread_id() + !a.right, 0);
}

BT_KERNEL load_past_device_array(trial_arguments a)
{
    load_device(own_word(a) + !a.right);
}

BT_KERNEL signed_overflow(trial_arguments a)
{
    *own_word(a) = INT32_MAX - BT_GROUP_SIZE + (a.right ? 1 : 2) + thread_id();
}

const trial trials[] = {
    {BT_KERNEL_OF(plain_load_after_device_store), WRONG_RESULT},
    {BT_KERNEL_OF(reload_without_wait), WRONG_RESULT},
    {BT_KERNEL_OF(device_stores_across_a_barrier), WRONG_RESULT},
    {BT_KERNEL_OF(relay<STORE_WAIT>), WRONG_RESULT},
    {BT_KERNEL_OF(relay<BARRIER>), WRONG_RESULT},
    {BT_KERNEL_OF(relay<RELEASE>), WRONG_RESULT},
    {BT_KERNEL_OF(relay<RELEASE_IN_EVERY_WAVE>), WRONG_RESULT},
    {BT_KERNEL_OF(relay<ACQUIRE>), WRONG_RESULT},
    {BT_KERNEL_OF(bytes_of_one_line), WRONG_RESULT},
    {BT_KERNEL_OF(add_without_atomic), WRONG_RESULT},
    {BT_KERNEL_OF(work_by_group_index), "*deadlock in work_by_group_index*[1-3] of 6 workgroups*"},
    {BT_KERNEL_OF(wait_for_own_row), "*waiting rows: 6\n*deadlock in wait_for_own_row*"},
    {BT_KERNEL_OF(poll_through_the_caches), "*lane 0 spins*deadlock in poll_through_the_caches*"},
    {BT_KERNEL_OF(spin_on_own_wave), "*spins on loads*deadlock in spin_on_own_wave*"},
    {BT_KERNEL_OF(wave_read_in_a_branch), "*divergence in wave_read_in_a_branch*trials.hip:*"},
    {BT_KERNEL_OF(read_a_lane_that_returned), WRONG_RESULT},
    {BT_KERNEL_OF(wait_in_a_branch), "*divergence in wait_in_a_branch*has returned*"},
    {BT_KERNEL_OF(barrier_in_a_branch), "*divergence in barrier_in_a_branch*different barriers*"},
    {BT_KERNEL_OF(shared_memory_not_cleared), WRONG_RESULT},
    {BT_KERNEL_OF(no_wave_barrier), WRONG_RESULT},
    {BT_KERNEL_OF(store_past_shared_array), "*heap-buffer-overflow*"},
    {BT_KERNEL_OF(load_past_device_array), "*heap-buffer-overflow*"},
    {BT_KERNEL_OF(signed_overflow), "*signed integer overflow*"},
};
const int trial_count = sizeof trials / sizeof trials[0];

BT_KERNEL record_order(trial_arguments a)
{
    if (thread_id() == 0) {
        a.words[device_add(a.counter, (uint64_t)1)] = (int32_t)group_id();
    }
}

bt_kernel order_kernel(void)
{
    return BT_KERNEL_OF(record_order);
}
