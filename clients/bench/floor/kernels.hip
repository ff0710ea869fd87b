#include "kernels.h"

#include "common/gpu/wave.h"

BT_KERNEL relay_by_shuffle(relay_work work)
{
    if (wave_uniform(wave_id()) != 0) {
        return;
    }
    const int neighbour = (lane_id() + 1) % wave_size();
    double value = lane_id();
    for (int32_t step = 0; step < work.steps; step++) {
        value = wave_read(value, neighbour) * work.one + work.one;
    }
    if (lane_id() == 0) {
        *work.reached = (int32_t)value - work.steps % wave_size(); // less the lane it started in
    }
}

// Each value moves on by a wave. With two sets of cells, one barrier a step is enough.
BT_KERNEL relay_by_barrier(relay_work work)
{
    BT_SHARED(double, cells, 2 * BT_GROUP_SIZE);
    const int source = (thread_id() + wave_size()) % BT_GROUP_SIZE;
    double value = thread_id();
    for (int32_t step = 0; step < work.steps; step++) {
        const int set = (step & 1) * BT_GROUP_SIZE;
        cells[set + thread_id()] = value;
        group_barrier();
        value = cells[set + source] * work.one + work.one;
    }
    if (thread_id() == 0) {
        *work.reached = (int32_t)value - work.steps % waves_per_group() * wave_size();
    }
}

struct through_shared {
    const int32_t *own;
    int32_t *next;
};
BT_DEVICE int32_t look(through_shared inboxes)
{
    return load_shared(inboxes.own);
}
BT_DEVICE void hand_on(through_shared inboxes, int32_t count)
{
    store_shared(inboxes.next, count);
}

struct through_device {
    const int32_t *own;
    int32_t *next;
};
BT_DEVICE int32_t look(through_device inboxes)
{
    return load_device(inboxes.own);
}
BT_DEVICE void hand_on(through_device inboxes, int32_t count)
{
    store_device(inboxes.next, count);
}

// One of `members` waves that stand in a ring. As in the library, the whole wave polls.
template <typename Handoff>
BT_DEVICE void run_ring(const relay_work &work, Handoff inboxes, int member, int members)
{
    int32_t step = member;
    for (; step < work.steps; step += members) {
        for (int32_t polls = 0; wave_any(look(inboxes) != step); polls++) {
            if (polls == work.patience) {
                return;
            }
            keep_waiting(step);
        }
        if (lane_id() == 0) {
            hand_on(inboxes, step + 1);
        }
    }
    const bool took_last_step = step - members == work.steps - 1;
    if (took_last_step && lane_id() == 0) {
        *work.reached = work.steps;
    }
}

BT_KERNEL relay_by_shared_poll(relay_work work)
{
    BT_SHARED(int32_t, inboxes, 2);
    if (thread_id() < 2) {
        store_shared(&inboxes[thread_id()], 0);
    }
    group_barrier(); // or a wave might take garbage for its count
    const int wave = (int)wave_uniform(wave_id());
    if (wave < 2) {
        run_ring(work, through_shared{&inboxes[wave], &inboxes[1 - wave]}, wave, 2);
    }
}

// Several workgroups and lines, because the cost depends on where each lies on the chip.
BT_KERNEL relay_by_device_poll(relay_work work)
{
    const int member = (int)group_id();
    const int members = (int)group_count();
    const through_device inboxes = {&work.inboxes[member * RELAY_INBOX_WORDS],
                                    &work.inboxes[(member + 1) % members * RELAY_INBOX_WORDS]};
    if (wave_uniform(wave_id()) == 0) {
        run_ring(work, inboxes, member, members);
    }
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900

// Addresses in the cluster's shared memory.
struct through_cluster {
    uint32_t own;
    uint32_t next;
};
BT_DEVICE int32_t look(through_cluster inboxes)
{
    int32_t count;
    asm volatile("ld.relaxed.cluster.shared::cta.s32 %0, [%1];"
                 : "=r"(count)
                 : "r"(inboxes.own)
                 : "memory");
    return count;
}
BT_DEVICE void hand_on(through_cluster inboxes, int32_t count)
{
    asm volatile("st.relaxed.cluster.shared::cluster.s32 [%0], %1;" ::"r"(inboxes.next), "r"(count)
                 : "memory");
}

// The grid is one cluster, so a workgroup's number is its rank.
BT_KERNEL relay_by_cluster_poll(relay_work work)
{
    BT_SHARED(int32_t, inbox, 1);
    const int member = (int)group_id();
    through_cluster inboxes = {(uint32_t)__cvta_generic_to_shared(inbox), 0};
    asm("mapa.shared::cluster.u32 %0, %1, %2;"
        : "=r"(inboxes.next)
        : "r"(inboxes.own), "r"((member + 1) % RELAY_CLUSTER_GROUPS));
    if (thread_id() == 0) {
        store_shared(inbox, 0);
    }
    cluster_barrier(); // the other workgroup has started, and cleared its inbox
    if (wave_uniform(wave_id()) == 0) {
        run_ring(work, inboxes, member, RELAY_CLUSTER_GROUPS);
    }
    cluster_barrier(); // a workgroup must outlive the stores to its shared memory
}

#else

BT_KERNEL relay_by_cluster_poll(relay_work /*work*/) {}

#endif

BT_KERNEL do_nothing(relay_work /*work*/) {}

struct alignas(COPY_ITEM_BYTES) copied_item {
    uint64_t low;
    uint64_t high;
};

BT_KERNEL copy_items(copy_work work)
{
    const int64_t item = group_id() * BT_GROUP_SIZE + thread_id();
    if (item < work.items) {
        static_cast<copied_item *>(work.to)[item] =
            static_cast<const copied_item *>(work.from)[item];
    }
}

static probe_kernel described(bt_kernel kernel)
{
    return {kernel.entry, kernel.name, kernel.argument_bytes, BT_GROUP_SIZE};
}

probe_kernel relay_by_shuffle_kernel(void)
{
    return described(BT_KERNEL_OF(relay_by_shuffle));
}

probe_kernel relay_by_barrier_kernel(void)
{
    return described(BT_KERNEL_OF(relay_by_barrier));
}

probe_kernel relay_by_shared_poll_kernel(void)
{
    return described(BT_KERNEL_OF(relay_by_shared_poll));
}

probe_kernel relay_by_cluster_poll_kernel(void)
{
    return described(BT_KERNEL_OF(relay_by_cluster_poll));
}

probe_kernel relay_by_device_poll_kernel(void)
{
    return described(BT_KERNEL_OF(relay_by_device_poll));
}

probe_kernel do_nothing_kernel(void)
{
    return described(BT_KERNEL_OF(do_nothing));
}

probe_kernel copy_items_kernel(void)
{
    return described(BT_KERNEL_OF(copy_items));
}
