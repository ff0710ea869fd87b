// The solve for scalar entries, one right-hand side and one instance, in one cluster. Its results
// lie in the cluster's shared memory, and its workgroups all run, so it needs no reset and no
// ticket.
#include "level2/gpu/cell.h"
#include "level2/gpu/slice.h"

#ifdef BT_HAS_CLUSTERS
BT_DEVICE bt_task task_at(const bt_solve_work &work, int item)
{
    if (work.cells.task_count > 0) {
        return work.cells.tasks[item];
    }
    const int first = item * waves_per_group();
    return {first, 0, work.slice_count - first, 0, 0, -1};
}

template <typename Protocol, typename T>
BT_CROWDED_KERNEL(1)
solve_in_cluster(bt_solve_work work)
{
    BT_SIZED_SHARED(memory);
    uint64_t *own_results = memory + work.cluster.cell_words;
    for (int word = thread_id(); word < work.cluster.result_words; word += BT_GROUP_SIZE) {
        own_results[word] = UINT64_MAX;
    }
    if (thread_id() == 0) {
        alpha_in_cluster<T>() = read_scalar<T>(work.alpha);
    }
    if (group_id() == 0) {
        start_pivots(work.pivots, work.missing_diagonal);
    }
    cluster_barrier();
    const channel<T> results = {reinterpret_cast<T *>(own_results), nullptr};
    const int wave = (int)wave_uniform(wave_id());
    for (int item = (int)group_id(); item < work.items; item += (int)group_count()) {
        const bt_task task = task_at(work, item);
        if (task.lanes > 0) {
            group_barrier(); // the last cell's unknowns have been read
            solve_cell<Protocol>(work, task, 0, results);
        } else if (wave < task.slices) {
            solve_slice<Protocol>(work, task.first + wave, 0, results);
        }
    }
    cluster_barrier(); // a workgroup's shared memory ends with it
}

bt_kernel BT_TYPED(bt_cluster_solve_kernel)(void)
{
    return BT_KERNEL_OF(solve_in_cluster<by_cluster, BT_VALUE>);
}
#else
bt_kernel BT_TYPED(bt_cluster_solve_kernel)(void)
{
    return {};
}
#endif
