// The solve for scalars or small real blocks, and one right-hand side, by cells and, between them,
// slices.
//
// It can also run as one cluster, for one instance. The results then lie in the cluster's shared
// memory, and all its workgroups run at once, so it needs no reset and no tickets.
#include "level2/gpu/cell.h"
#include "level2/gpu/slice.h"

#include <type_traits>

// The same in the whole workgroup.
template <typename Protocol>
BT_DEVICE int64_t next_task(const bt_solve_work &work, int tasks_done)
{
    if constexpr (Protocol::in_cluster) {
        return (int)group_id() + tasks_done * (int)group_count();
    }
    return work.one_cell ? tasks_done : take_ticket(&work.scratch.header->ticket);
}

// A cluster also runs plans that have no cells, and so no list of tasks.
template <typename Protocol>
BT_DEVICE bt_task task_at(const bt_solve_work &work, int64_t index)
{
    if (Protocol::in_cluster && work.cells.task_count == 0) {
        const int first = (int)index * waves_per_group();
        return {0, 0, first, (int)work.slices.count - first, 0, 0, -1};
    }
    return work.cells.tasks[index];
}

template <typename Protocol, typename T>
BT_DEVICE channel<T> channel_for(const bt_solve_work &work, int64_t instance)
{
    if constexpr (Protocol::in_cluster) {
        BT_SIZED_SHARED(memory);
        return {reinterpret_cast<T *>(memory + work.cluster.cell_words), nullptr};
    }
    return results_of<T>(work, instance);
}

// Does what the reset does for the others.
template <typename T>
BT_DEVICE void reset_cluster(const bt_solve_work &work)
{
    BT_SIZED_SHARED(memory);
    for (int word = thread_id(); word < work.cluster.result_words; word += BT_GROUP_SIZE) {
        memory[work.cluster.cell_words + word] = UINT64_MAX;
    }
    if (thread_id() == 0) {
        alpha_in_cluster<scalar_of<T>>() = read_scalar<scalar_of<T>>(work.alpha);
    }
    if (group_id() == 0) {
        start_record(work.records, work.record);
    }
}

template <typename Protocol, typename T>
BT_CROWDED_KERNEL(1)
solve_cells(bt_solve_work arguments)
{
    if constexpr (Protocol::in_cluster) {
        reset_cluster<T>(arguments);
    } else if (arguments.one_cell) {
        start_record(arguments.records, arguments.record);
    }
    meet_cluster<Protocol>(); // no result is polled before its reset
    const int wave = (int)wave_uniform(wave_id());
    for (int done = 0;; done += Protocol::in_cluster || arguments.one_cell) {
        const bt_solve_work &work = arguments_afresh(arguments);
        int64_t index = next_task<Protocol>(work, done);
        if (index >= work.tickets) {
            break;
        }
        const int64_t instance = Protocol::in_cluster ? 0 : take_digit(index, work.batch);
        const bt_task task = task_at<Protocol>(work, index);
        if (task.items > 0) {
            if (Protocol::in_cluster) {
                group_barrier(); // the last cell's unknowns have been read, as after a ticket
            }
            solve_cell<Protocol>(work, task, instance, channel_for<Protocol, T>(work, instance));
        } else if (wave < task.slices) {
            have_values_ready<T>(work, instance);
            have_ready(work.layout.entries);
            solve_slice<Protocol>(work, task.first_slice + wave, instance,
                                  channel_for<Protocol, T>(work, instance));
        }
    }
    meet_cluster<Protocol>(); // a workgroup's shared memory ends with it
}

// SIDE counts up to the block size.
template <typename Scalar, int SIDE = 1>
static bt_kernel kernel_for(bt_handoff handoff, [[maybe_unused]] bool in_cluster, int block_dim)
{
    if constexpr (SIDE < BT_LARGEST_CELL_BLOCK && sizeof(Scalar) == sizeof(real_of<Scalar>)) {
        if (block_dim > SIDE) {
            return kernel_for<Scalar, SIDE + 1>(handoff, in_cluster, block_dim);
        }
    }
    using T = std::conditional_t<SIDE == 1, Scalar, vector_of<Scalar, SIDE>>;
#ifdef BT_HAS_CLUSTERS
    if (in_cluster) {
        return BT_KERNEL_OF(solve_cells<by_cluster, T>);
    }
#endif
    if constexpr (SIDE > 1) {
        return BT_KERNEL_OF(solve_cells<by_value, T>);
    } else {
        return BT_KERNEL_FOR(handoff, solve_cells, T);
    }
}

bt_kernel BT_TYPED(bt_cell_solve_kernel)(bt_handoff handoff, bool in_cluster, int block_dim)
{
    return kernel_for<BT_VALUE>(handoff, in_cluster, block_dim);
}
