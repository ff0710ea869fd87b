// The primitives under wave.h and handoff.h, for the emulator. Those headers say what each means.
#pragma once

#include "calls.h"

#define BT_DEVICE static inline
#define BT_KERNEL static void
#define BT_CROWDED_KERNEL(groups) BT_KERNEL
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define BT_SHARED(type, name, count)                                                               \
    static char name##_key;                                                                        \
    auto &name = shared_array<type, (count)>(&name##_key)
#define BT_SIZED_SHARED(name) auto *name = static_cast<uint64_t *>(bt_emu_sized_shared())
// NOLINTEND(bugprone-macro-parentheses)
#define BT_UNROLL
#define BT_KEEP_LOOP
#define BT_KERNEL_OF(...) kernel_of<__VA_ARGS__>(__VA_ARGS__, #__VA_ARGS__)

// For what touches only the emulator's own state, where checks would just cost time.
#define BT_UNCHECKED static inline __attribute__((no_sanitize("address", "undefined")))

// The caller's place, by which the emulator tells whether lanes have come to the same operation.
#define BT_CALLER const char *file = __builtin_FILE(), int line = __builtin_LINE()

template <auto KERNEL, typename Arguments>
static void enter_kernel(const void *arguments)
{
    KERNEL(*static_cast<const Arguments *>(arguments));
}

template <auto KERNEL, typename Arguments>
static bt_kernel kernel_of(void (* /*kernel*/)(Arguments), const char *name)
{
    return {reinterpret_cast<const void *>(enter_kernel<KERNEL, Arguments>), name,
            sizeof(Arguments), 0, false};
}

template <typename Item, size_t COUNT>
BT_UNCHECKED auto &shared_array(const void *key)
{
    return *static_cast<Item(*)[COUNT]>(bt_emu_shared(key, sizeof(Item[COUNT])));
}

template <typename To, typename From>
BT_UNCHECKED To same_bits(From from)
{
    static_assert(sizeof(From) <= sizeof(uint64_t) && sizeof(To) <= sizeof(uint64_t));
    To to{};
    __builtin_memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

// --- threads, waves and workgroups ---

BT_UNCHECKED int wave_size()
{
    return bt_emu_here.wave_size;
}

BT_UNCHECKED int thread_id()
{
    return bt_emu_here.thread;
}

BT_UNCHECKED int64_t group_id()
{
    return bt_emu_here.group;
}

BT_UNCHECKED int64_t group_count()
{
    return bt_emu_here.groups;
}

template <typename Number>
BT_DEVICE Number load_once(const Number *address)
{
    return *address;
}

BT_DEVICE int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

BT_DEVICE int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

// As wrong as it may be.
template <typename Real>
BT_DEVICE Real rough_inverse_root(Real value)
{
    return (Real)((1 - 0x1p-19) / __builtin_sqrt(value));
}

BT_DEVICE void group_barrier(BT_CALLER)
{
    bt_emu_meet(BT_EMU_GROUP_BARRIER, 0, 0, file, line);
}

// All callers share this one place, as on a GPU, which only counts the waves that arrive.
BT_DEVICE void counted_barrier()
{
    group_barrier();
}

BT_DEVICE void wave_barrier(BT_CALLER)
{
    bt_emu_meet(BT_EMU_WAVE_BARRIER, 0, 0, file, line);
}

BT_DEVICE uint64_t wave_ballot(bool vote, BT_CALLER)
{
    return bt_emu_meet(BT_EMU_BALLOT, vote, 0, file, line);
}

BT_DEVICE bool wave_any(bool vote, BT_CALLER)
{
    return wave_ballot(vote, file, line) != 0;
}

template <typename Number>
BT_DEVICE Number wave_read(Number value, int lane, BT_CALLER)
{
    return same_bits<Number>(
        bt_emu_meet(BT_EMU_READ, same_bits<uint64_t>(value), lane, file, line));
}

BT_DEVICE uint32_t wave_uniform(uint32_t value, BT_CALLER)
{
    return wave_read(value, 0, file, line);
}

BT_DEVICE void keep_waiting(int row, BT_CALLER)
{
    bt_emu_meet(BT_EMU_KEEP_WAITING, (uint64_t)row, 0, file, line);
}

using wave_mask = uint64_t;

template <typename Number>
BT_DEVICE Number computed_now(Number value)
{
    return value;
}

// As wrong as it may be.
template <typename Real>
BT_DEVICE Real rough_reciprocal(Real value)
{
    return (Real)(1 - 0x1p-19) / value;
}

// --- memory ---

// The caches are not instrumented, so each access first shows its address to the sanitizers.
template <typename Number>
BT_DEVICE int checked_size(const volatile Number *address)
{
    [[maybe_unused]] const Number probe = *address;
    return sizeof(Number);
}

template <typename Number>
static __attribute__((noinline)) Number load_at(bt_emu_scope scope, const Number *address)
{
    return same_bits<Number>(bt_emu_load(scope, address, checked_size(address)));
}

template <typename Number>
static __attribute__((noinline)) void store_at(bt_emu_scope scope, Number *address, Number value)
{
    bt_emu_store(scope, address, checked_size(address), same_bits<uint64_t>(value));
}

template <typename Number>
BT_DEVICE Number load_plain(const Number *address)
{
    return load_at(BT_EMU_PLAIN, address);
}

template <typename Number>
BT_DEVICE void store_plain(Number *address, Number value)
{
    store_at(BT_EMU_PLAIN, address, value);
}

template <typename Number>
BT_DEVICE Number load_device(const Number *address)
{
    return load_at(BT_EMU_DEVICE, address);
}

template <typename Number>
BT_DEVICE void store_device(Number *address, Number value)
{
    store_at(BT_EMU_DEVICE, address, value);
}

BT_DEVICE double load_cached(const double *address)
{
    return load_plain(address);
}

BT_DEVICE uint32_t load_hint(const uint32_t *address)
{
    return *address;
}

template <typename Number>
BT_DEVICE Number load_shared(const Number *address)
{
    return load_at(BT_EMU_SHARED, address);
}

template <typename Number>
BT_DEVICE void store_shared(Number *address, Number value)
{
    store_at(BT_EMU_SHARED, address, value);
}

template <typename Number, typename Change>
BT_DEVICE Number device_update(Number *address, Change change)
{
    const auto old = same_bits<Number>(bt_emu_begin_atomic(address, checked_size(address)));
    bt_emu_end_atomic(address, sizeof old, same_bits<uint64_t, Number>(change(old)));
    return old;
}

template <typename Number>
BT_DEVICE Number device_add(Number *address, Number value)
{
    return device_update(address, [=](Number old) { return old + value; });
}

BT_DEVICE void device_min(uint32_t *address, uint32_t value)
{
    device_update(address, [=](uint32_t old) { return value < old ? value : old; });
}

BT_DEVICE void device_max(uint64_t *address, uint64_t value)
{
    device_update(address, [=](uint64_t old) { return value > old ? value : old; });
}

BT_DEVICE int32_t shared_swap_if(int32_t *address, int32_t expected, int32_t value)
{
    const int32_t old = *address;
    if (old == expected) {
        store_at(BT_EMU_SHARED, address, value);
    }
    return old;
}

BT_DEVICE void shared_add(uint64_t *address, uint64_t value)
{
    store_at(BT_EMU_SHARED, address, *address + value);
}

BT_DEVICE void shared_max(uint64_t *address, uint64_t value)
{
    store_at(BT_EMU_SHARED, address, value > *address ? value : *address);
}

// --- fences, as on gfx942 ---

BT_DEVICE bool flags_are_relaxed()
{
    return true;
}

// A workgroup's waves share an L1, so these two neither wait for stores nor touch a cache.
BT_DEVICE void fence_release_group() {}
BT_DEVICE void fence_acquire_group() {}

BT_DEVICE void wait_for_stores()
{
    bt_emu_wait_for_stores();
}

BT_DEVICE void fence_release_device()
{
    bt_emu_release();
}

BT_DEVICE void fence_acquire_device()
{
    bt_emu_acquire();
}
