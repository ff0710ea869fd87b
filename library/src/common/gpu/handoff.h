// The hand-off: every poll and fence, and every access to device memory that a kernel both writes
// and reads. docs/internals/synchronization.md says why each is correct. <target.h> gives:
//
//   load_plain, store_plain      through the caches
//   load_device, store_device    relaxed atomics of device scope
//   load_cached                  a whole word, which may be as old as the launch
//   load_shared, store_shared    relaxed atomics on shared memory
//   device_add, device_min, device_max, shared_add, shared_max   relaxed read-modify-writes
//   shared_swap_if               a relaxed compare-and-swap, which returns what it found
//   fence_{acquire,release}_{group,device}
//   wait_for_stores              returns when this wave's stores have completed
//   flags_are_relaxed            whether the target's own flag protocol is the relaxed one
//   keep_waiting(row)            every lane calls it after a fruitless poll, with its row or -1
#pragma once

#include "common/gpu/block_number.h"
#include "common/record.h"

#include <string.h>

// The protocols. Their names end up in the kernels' symbols, which the instruction checks read.
struct by_value {
    static constexpr bool has_parity = false;
    static constexpr bool has_flags = false;
    static constexpr bool always_fenced = false;
    static constexpr bool in_cluster = false;
};
// The values lie in the shared memory of one cluster.
struct by_cluster : by_value {
    static constexpr bool in_cluster = true;
};
// For results that their owner keeps from launch to launch, and so needs no reset. The last bit of
// each word is not the value's but the launch's parity, and every launch publishes every result.
struct by_value_with_parity : by_value {
    static constexpr bool has_parity = true;
};

struct by_fence {
    static constexpr bool has_parity = false;
    static constexpr bool has_flags = true;
    static constexpr bool always_fenced = true;
    static constexpr bool in_cluster = false;
};
#ifdef BT_FLAGS_ALWAYS_FENCED
using by_flag = by_fence;
#else
struct by_flag {
    static constexpr bool has_parity = false;
    static constexpr bool has_flags = true;
    static constexpr bool always_fenced = false;
    static constexpr bool in_cluster = false;
};
#endif

template <typename Protocol>
BT_DEVICE bool is_fenced()
{
    return Protocol::has_flags && (Protocol::always_fenced || !flags_are_relaxed());
}

// The instance of a kernel for a bt_handoff.
#define BT_KERNEL_FOR(handoff, kernel, ...)                                                        \
    ((handoff) == BT_HANDOFF_VALUE  ? BT_KERNEL_OF(kernel<by_value, __VA_ARGS__>)                  \
     : (handoff) == BT_HANDOFF_FLAG ? BT_KERNEL_OF(kernel<by_flag, __VA_ARGS__>)                   \
                                    : BT_KERNEL_OF(kernel<by_fence, __VA_ARGS__>))

// Values, flags and levels all start with every bit set, which means "not yet".
constexpr uint8_t FLAG_RAISED = 0;
constexpr int32_t LEVEL_UNKNOWN = -1;

// Where results pass from wave to wave.
template <typename T>
struct channel {
    T *values;
    uint8_t *flags; // unused by_value
    uint32_t parity = 0;
};

// --- complex values move as two words ---

template <typename Real>
BT_DEVICE complex_of<Real> load_plain(const complex_of<Real> *address)
{
    return {load_plain(&address->re), load_plain(&address->im)};
}

template <typename Real>
BT_DEVICE complex_of<Real> load_device(const complex_of<Real> *address)
{
    return {load_device(&address->re), load_device(&address->im)};
}

BT_DEVICE complex_of<double> load_cached(const complex_of<double> *address)
{
    return {load_cached(&address->re), load_cached(&address->im)};
}

template <typename Real>
BT_DEVICE void store_plain(complex_of<Real> *address, complex_of<Real> value)
{
    store_plain(&address->re, value.re);
    store_plain(&address->im, value.im);
}

template <typename Real>
BT_DEVICE void store_device(complex_of<Real> *address, complex_of<Real> value)
{
    store_device(&address->re, value.re);
    store_device(&address->im, value.im);
}

template <typename Real>
BT_DEVICE complex_of<Real> load_shared(const complex_of<Real> *address)
{
    return {load_shared(&address->re), load_shared(&address->im)};
}

template <typename Real>
BT_DEVICE void store_shared(complex_of<Real> *address, complex_of<Real> value)
{
    store_shared(&address->re, value.re);
    store_shared(&address->im, value.im);
}

template <typename Real>
BT_DEVICE void load_shared_at(uint32_t address, complex_of<Real> &value)
{
    load_shared_at(address, value.re);
    load_shared_at(address + (uint32_t)sizeof(Real), value.im);
}

template <typename Real>
BT_DEVICE void store_shared_at(uint32_t address, complex_of<Real> value)
{
    store_shared_at(address, value.re);
    store_shared_at(address + (uint32_t)sizeof(Real), value.im);
}

#ifdef BT_HAS_CLUSTERS
template <typename Real>
BT_DEVICE void load_cluster(uint32_t address, complex_of<Real> &value)
{
    load_cluster(address, value.re);
    load_cluster(address + (uint32_t)sizeof(Real), value.im);
}

template <typename Real>
BT_DEVICE void store_cluster(uint32_t address, complex_of<Real> value)
{
    store_cluster(address, value.re);
    store_cluster(address + (uint32_t)sizeof(Real), value.im);
}
#endif

// --- and vectors as a word for each element ---

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> load_plain(const vector_of<Real, N> *address)
{
    BT_RETURN_EACH(load_plain(address->at + i));
}

template <typename Real, int N>
BT_DEVICE void store_plain(vector_of<Real, N> *address, vector_of<Real, N> value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        store_plain(address->at + i, value.at[i]);
    }
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> load_device(const vector_of<Real, N> *address)
{
    BT_RETURN_EACH(load_device(address->at + i));
}

template <typename Real, int N>
BT_DEVICE void store_device(vector_of<Real, N> *address, vector_of<Real, N> value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        store_device(address->at + i, value.at[i]);
    }
}

template <typename Real, int N>
BT_DEVICE void load_shared_at(uint32_t address, vector_of<Real, N> &value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        load_shared_at(address + i * (uint32_t)sizeof(Real), value.at[i]);
    }
}

template <typename Real, int N>
BT_DEVICE void store_shared_at(uint32_t address, vector_of<Real, N> value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        store_shared_at(address + i * (uint32_t)sizeof(Real), value.at[i]);
    }
}

#ifdef BT_HAS_CLUSTERS
template <typename Real, int N>
BT_DEVICE void load_cluster(uint32_t address, vector_of<Real, N> &value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        load_cluster(address + i * (uint32_t)sizeof(Real), value.at[i]);
    }
}

template <typename Real, int N>
BT_DEVICE void store_cluster(uint32_t address, vector_of<Real, N> value)
{
    BT_UNROLL
    for (int i = 0; i < N; i++) {
        store_cluster(address + i * (uint32_t)sizeof(Real), value.at[i]);
    }
}
#endif

// --- the sentinel ---

// Only the high word is compared, which is one instruction; any value that has it is a NaN.
template <typename Real>
BT_DEVICE bool is_sentinel(Real value)
{
    int32_t words[sizeof value / sizeof(int32_t)];
    memcpy(words, &value, sizeof value);
    return words[sizeof value / sizeof(int32_t) - 1] == -1;
}

template <typename Real>
BT_DEVICE bool is_sentinel(complex_of<Real> value)
{
    return is_sentinel(value.re) || is_sentinel(value.im);
}

template <typename Real, int N>
BT_DEVICE bool is_sentinel(vector_of<Real, N> value)
{
    bool is_absent = false;
    BT_UNROLL
    for (const Real word : value.at) {
        is_absent |= is_sentinel(word);
    }
    return is_absent;
}

// A NaN from the caller's data may look like the sentinel, and its readers would wait for ever.
template <typename Real>
BT_DEVICE Real unlike_sentinel(Real value)
{
    return is_sentinel(value) ? (Real)NAN : value;
}

template <typename Real>
BT_DEVICE complex_of<Real> unlike_sentinel(complex_of<Real> value)
{
    return {unlike_sentinel(value.re), unlike_sentinel(value.im)};
}

template <typename Real, int N>
BT_DEVICE vector_of<Real, N> unlike_sentinel(vector_of<Real, N> value)
{
    BT_RETURN_EACH(unlike_sentinel(value.at[i]));
}

// --- the parity ---

template <typename Real>
BT_DEVICE Real with_parity(Real value, uint32_t parity)
{
    uint32_t words[sizeof value / sizeof(uint32_t)];
    memcpy(words, &value, sizeof value);
    words[0] = (words[0] & ~1U) | parity;
    memcpy(&value, words, sizeof value);
    return value;
}

template <typename Real>
BT_DEVICE complex_of<Real> with_parity(complex_of<Real> value, uint32_t parity)
{
    return {with_parity(value.re, parity), with_parity(value.im, parity)};
}

// 1 if it is an earlier launch's.
template <typename Real>
BT_DEVICE uint32_t lacks_parity(Real value, uint32_t parity)
{
    uint32_t words[sizeof value / sizeof(uint32_t)];
    memcpy(words, &value, sizeof value);
    return (words[0] ^ parity) & 1;
}

template <typename Real>
BT_DEVICE uint32_t lacks_parity(complex_of<Real> value, uint32_t parity)
{
    return lacks_parity(value.re, parity) | lacks_parity(value.im, parity);
}

// --- taking work ---

// Work is numbered so that it waits only for lower numbers. Those are held by workgroups that have
// started and go through their tickets in order, whatever the dispatch order and the residency.
// A ticket is drawn by one thread, which need not wait for it until all share it.
BT_DEVICE uint64_t draw_ticket(uint64_t *counter)
{
    return thread_id() == 0 ? device_add(counter, (uint64_t)1) : 0;
}

// A barrier must come first, so that everyone has read the previous ticket.
BT_DEVICE int64_t share_ticket(uint64_t drawn)
{
    BT_SHARED(uint64_t, ticket, 1);
    if (thread_id() == 0) {
        ticket[0] = drawn;
    }
    group_barrier();
    return (int64_t)ticket[0];
}

BT_DEVICE int64_t take_ticket(uint64_t *counter)
{
    group_barrier(); // before the draw, or a ticket would lie idle until the last wave is free
    return share_ticket(draw_ticket(counter));
}

// A counter that no reset clears. Its lower half counts tickets, and its upper half has a parity
// for each of up to 32 instances. Each workgroup draws until it gets one ticket past the work, so
// the last of all draws is known, and whoever makes it starts the next launch's count.
struct lasting_ticket {
    uint32_t number;
    uint32_t parities;
};

BT_DEVICE lasting_ticket take_lasting_ticket(uint64_t *counter, uint32_t tickets, int instances)
{
    const uint64_t word = (uint64_t)take_ticket(counter);
    const lasting_ticket ticket = {(uint32_t)word, (uint32_t)(word >> 32)};
    if (thread_id() == 0 && ticket.number == tickets + (uint32_t)group_count() - 1) {
        const uint64_t next = (ticket.parities ^ low_bits(UINT32_MAX, instances)) << 32;
        device_add(counter, next - (word + 1));
    }
    return ticket;
}

// The wave's next item of `count`, or -1. A wave left over by the last ticket stays with its
// workgroup for one more, so that every wave meets every barrier.
BT_DEVICE int64_t take_wave_item(uint64_t *counter, int64_t count)
{
    const int wave = (int)wave_uniform(wave_id());
    for (;;) {
        const int64_t first = take_ticket(counter) * waves_per_group();
        if (first >= count) {
            return -1;
        }
        if (first + wave < count) {
            return first + wave;
        }
    }
}

#define BT_FOR_EACH_WAVE(item, counter, count)                                                     \
    for (int64_t item = 0; ((item) = take_wave_item(counter, count)) >= 0;)

// --- data of one thread: no other thread of the kernel reads or writes it ---

template <typename T>
BT_DEVICE T read_own(const T *address)
{
    return load_plain(address);
}

template <typename T>
BT_DEVICE void write_own(T *address, T value)
{
    store_plain(address, value);
}

// For a kernel of one workgroup, with no reset before it. Every thread calls it.
BT_DEVICE void start_record(bt_call_record *to, const bt_call_record &record)
{
    if (thread_id() == 0) {
        int32_t words[sizeof record / sizeof(int32_t)];
        memcpy(words, &record, sizeof record);
        BT_UNROLL
        for (size_t i = 0; i < sizeof record / sizeof(int32_t); i++) {
            store_device(reinterpret_cast<int32_t *>(to) + i, words[i]);
        }
    }
    if (flags_are_relaxed()) {
        wait_for_stores(); // there the barrier alone does not
    }
    group_barrier();
}

// A barrier for the whole cluster, if the kernel is one.
template <typename Protocol>
BT_DEVICE void meet_cluster()
{
#ifdef BT_HAS_CLUSTERS
    if constexpr (Protocol::in_cluster) {
        cluster_barrier();
    }
#endif
}

// --- producing ---

// What `publish` takes for the index of a result: in a cluster an address, which is slow to find.
template <typename Protocol, typename T>
BT_DEVICE int32_t locate(const channel<T> &in, int32_t index)
{
    if constexpr (Protocol::in_cluster) {
        return (int32_t)cluster_address(in.values, (uint32_t)index);
    }
    return index;
}

// By value this is the whole hand-off; otherwise a flag follows.
template <typename Protocol, typename T>
BT_DEVICE void publish(const channel<T> &to, int64_t at, T value)
{
    if constexpr (Protocol::in_cluster) {
        store_cluster((uint32_t)at, unlike_sentinel(value));
    } else if constexpr (Protocol::has_parity) {
        store_device(to.values + at, with_parity(value, to.parity));
    } else if (is_fenced<Protocol>()) {
        store_plain(to.values + at, value);
    } else {
        store_device(to.values + at, Protocol::has_flags ? value : unlike_sentinel(value));
    }
}

// After this, a flag may vouch for all that the wave has published or, with `whole_group`, for all
// that the workgroup has. Every lane of those waves calls it.
template <typename Protocol>
BT_DEVICE void release_published(bool whole_group)
{
    if (!Protocol::has_flags) {
        return;
    }
    if (!is_fenced<Protocol>()) {
        fence_release_group();
        wait_for_stores();
    } else if (whole_group) {
        fence_release_device(); // a barrier alone does not drain the other waves' stores
    }
    if (whole_group) {
        group_barrier();
    } else {
        wave_barrier();
    }
    if (is_fenced<Protocol>()) {
        fence_release_device();
    }
}

template <typename Protocol, typename T>
BT_DEVICE void raise_flag(const channel<T> &to, int64_t flag)
{
    if (Protocol::has_flags) {
        store_device(to.flags + flag, FLAG_RAISED);
    }
}

// Both steps, where the lanes with `raises` set have one flag each.
template <typename Protocol, typename T>
BT_DEVICE void announce(const channel<T> &to, int64_t flag, bool raises, bool whole_group = false)
{
    release_published<Protocol>(whole_group);
    if (raises) {
        raise_flag<Protocol>(to, flag);
    }
}

// --- consuming ---

// What one lane waits for: up to PARCELS parcels, each of `width` values under one flag.
template <typename T, int PARCELS, int WIDTH>
struct inbox {
    T value[PARCELS][WIDTH]; // those past `width` repeat the last
    int64_t at[PARCELS];
    int64_t flag[PARCELS];
    int stride; // between the values of a parcel
    int width;
    uint32_t due;  // a bit for each parcel that has not arrived
    uint32_t down; // the flags that the last poll saw, or'ed together
};

template <typename T, int PARCELS, int WIDTH>
BT_DEVICE void open_inbox(inbox<T, PARCELS, WIDTH> &box, int stride = 1, int width = WIDTH)
{
    box = {};
    box.stride = stride;
    box.width = width;
}

template <typename T, int PARCELS, int WIDTH>
BT_DEVICE void expect(inbox<T, PARCELS, WIDTH> &box, int parcel, bool wanted, int64_t at,
                      int64_t flag)
{
    box.at[parcel] = at;
    box.flag[parcel] = flag;
    box.due |= (uint32_t)wanted << parcel;
}

template <typename Protocol, typename T>
BT_DEVICE void load_result(const channel<T> &from, int64_t at, T &value)
{
    if constexpr (Protocol::in_cluster) {
        load_cluster(cluster_address(from.values, (uint32_t)at), value);
    } else {
        const T *address = from.values + at;
        value = is_fenced<Protocol>() ? load_plain(address) : load_device(address);
    }
}

template <typename Protocol, typename T, int PARCELS, int WIDTH>
BT_DEVICE void load_due(const channel<T> &from, inbox<T, PARCELS, WIDTH> &box)
{
    const int stride = WIDTH > 1 ? afresh(box.stride) : 0;
    BT_UNROLL
    for (int parcel = 0; parcel < PARCELS; parcel++) {
        if (box.due >> parcel & 1) {
            BT_UNROLL
            for (int i = 0; i < WIDTH; i++) {
                load_result<Protocol>(from, box.at[parcel] + smaller(i, box.width - 1) * stride,
                                      box.value[parcel][i]);
            }
        }
    }
}

template <typename T, int PARCELS, int WIDTH>
BT_DEVICE void load_flags(const channel<T> &from, inbox<T, PARCELS, WIDTH> &box)
{
    uint8_t flags[PARCELS];
    BT_UNROLL
    for (int parcel = 0; parcel < PARCELS; parcel++) {
        const bool due = box.due >> parcel & 1;
        flags[parcel] = due ? load_device(from.flags + box.flag[parcel]) : FLAG_RAISED;
    }
    box.down = 0;
    BT_UNROLL
    for (int parcel = 0; parcel < PARCELS; parcel++) {
        box.down |= flags[parcel];
    }
}

// Starts one round of loads. It is apart from `receive` so that several inboxes share a round trip.
template <typename Protocol, typename T, int PARCELS, int WIDTH>
BT_DEVICE void poll(const channel<T> &from, inbox<T, PARCELS, WIDTH> &box)
{
    if (Protocol::has_flags) {
        load_flags(from, box);
    } else {
        load_due<Protocol>(from, box);
    }
}

// A first poll by_value_with_parity, for results that have mostly arrived and that neighbouring
// waves need too. What the cache holds from before a result came has the wrong parity.
template <typename T, int PARCELS>
BT_DEVICE void poll_cached(const channel<T> &from, inbox<T, PARCELS, 1> &box)
{
    BT_UNROLL
    for (int parcel = 0; parcel < PARCELS; parcel++) {
        if (box.due >> parcel & 1) {
            box.value[parcel][0] = load_cached(from.values + box.at[parcel]);
        }
    }
}

// Takes in what the last poll found. Under flags the whole wave's parcels come at once, for one
// fence. Every lane calls it.
template <typename Protocol, typename T, int PARCELS, int WIDTH>
BT_DEVICE void receive(const channel<T> &from, inbox<T, PARCELS, WIDTH> &box)
{
    if constexpr (Protocol::has_parity) {
        static_assert(WIDTH == 1);
        uint32_t late = 0;
        BT_UNROLL
        for (int parcel = 0; parcel < PARCELS; parcel++) {
            late |= lacks_parity(box.value[parcel][0], from.parity) << parcel;
        }
        box.due &= late;
    } else if (!Protocol::has_flags) {
        box.due = 0;
        BT_UNROLL
        for (int parcel = 0; parcel < PARCELS; parcel++) {
            BT_UNROLL
            for (int i = 0; i < WIDTH; i++) {
                box.due |= (uint32_t)is_sentinel(box.value[parcel][i]) << parcel;
            }
        }
    } else if (!wave_any(box.down != 0) && wave_any(box.due != 0)) {
        if (is_fenced<Protocol>()) {
            fence_acquire_device();
        } else {
            fence_acquire_group();
        }
        load_due<Protocol>(from, box);
        box.due = 0;
    }
}

// Returns when every lane of the wave has all its parcels. None may come from this wave.
template <typename Protocol, typename T, int PARCELS, int WIDTH>
BT_DEVICE void wait_for(const channel<T> &from, inbox<T, PARCELS, WIDTH> &box, int row)
{
    for (;;) {
        poll<Protocol>(from, box);
        receive<Protocol>(from, box);
        if (!wave_any(box.due != 0)) {
            break;
        }
        keep_waiting(box.due != 0 ? row : -1);
    }
    BT_UNROLL
    for (int parcel = 0; Protocol::has_parity && parcel < PARCELS; parcel++) {
        box.value[parcel][0] = with_parity(box.value[parcel][0], 0); // so that every launch agrees
    }
}

// --- a shared channel: the value protocol in shared memory, for the results of one ticket ---

// Each thread clears `lines` values, BT_GROUP_SIZE apart. Every thread calls it, after take_ticket.
template <typename T>
BT_DEVICE void clear_shared_channel(T *shared, int lines)
{
    T absent;
    memset(&absent, 0xff, sizeof absent);
    BT_UNROLL
    for (int line = 0; line < lines; line++) {
        store_shared(shared + line * BT_GROUP_SIZE + thread_id(), absent);
    }
    group_barrier(); // or a wave could take the last ticket's results for this one's
}

template <typename T>
BT_DEVICE void publish_shared(T *shared, int at, T value)
{
    store_shared(shared + at, unlike_sentinel(value));
}

// Like `poll`, for parcels that lie in a shared channel. `receive<by_value>` follows.
template <typename T, int PARCELS, int WIDTH>
BT_DEVICE void poll_shared(const T *shared, int stride, inbox<T, PARCELS, WIDTH> &box)
{
    BT_UNROLL
    for (int parcel = 0; parcel < PARCELS; parcel++) {
        if (box.due >> parcel & 1) {
            BT_UNROLL
            for (int i = 0; i < WIDTH; i++) {
                const int at = (int)box.at[parcel] + smaller(i, box.width - 1) * stride;
                box.value[parcel][i] = load_shared(shared + at);
            }
        }
    }
}

// Like `wait_for`. The parcels may come from this wave too, if it has published them.
template <typename T, int PARCELS, int WIDTH>
BT_DEVICE void wait_for_shared(const T *shared, inbox<T, PARCELS, WIDTH> &box, int row)
{
    for (;;) {
        poll_shared(shared, 1, box);
        receive<by_value>(channel<T>{}, box);
        if (!wave_any(box.due != 0)) {
            return;
        }
        keep_waiting(box.due != 0 ? row : -1);
    }
}

// --- levels: each is its own flag, in shared memory for the rows of this workgroup ---

struct level_channel {
    int32_t *all;
    int32_t *near; // BT_GROUP_SIZE rows from `first_row`
    int64_t first_row;
};

BT_DEVICE void clear_near_level(const level_channel &levels)
{
    store_shared(levels.near + thread_id(), LEVEL_UNKNOWN);
    group_barrier();
}

// LEVEL_UNKNOWN until the row's level is published. A negative row is none.
BT_DEVICE int32_t peek_level(const level_channel &levels, int32_t row)
{
    const uint32_t offset = (uint32_t)row - (uint32_t)levels.first_row;
    int32_t level = LEVEL_UNKNOWN;
    if (row >= 0 && offset >= BT_GROUP_SIZE) {
        level = load_device(levels.all + row);
    }
    const int32_t near = load_shared(levels.near + offset % BT_GROUP_SIZE); // cheaper than a branch
    return row >= 0 && offset < BT_GROUP_SIZE ? near : level;
}

BT_DEVICE void publish_level(const level_channel &levels, int64_t row, int32_t level)
{
    store_shared(levels.near + (row - levels.first_row), level);
    store_device(levels.all + row, level);
}
