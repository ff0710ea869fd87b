// Scalar ILU0, IC0 and ILDLT0, entry by entry: first the nodes, then the factors from them.
#include "precond/gpu/entrywise/cell.h"
#include "precond/gpu/entrywise/slice.h"
#include "precond/gpu/near_zero.h"

// Without cells, it needs few enough registers for several workgroups on a compute unit.
template <typename Protocol, typename T, bool HAS_CELLS>
BT_CROWDED_KERNEL((HAS_CELLS ? 1 : 0))
factor_entrywise(bt_entrywise_work arguments)
{
    if constexpr (HAS_CELLS) {
        const int wave = (int)wave_uniform(wave_id());
        for (;;) {
            const bt_entrywise_work &work = arguments_afresh(arguments);
            const int64_t ticket = take_ticket(&work.call.scratch.header->ticket);
            if (ticket >= work.plan.cells.task_count) {
                return;
            }
            const bt_task task = work.plan.cells.tasks[ticket];
            if (task.items > 0) {
                find_cell<Protocol, T>(work, task);
            } else if (wave < task.slices) {
                find_slice<Protocol, T, false>(work, task.first_slice + wave);
            }
        }
    } else {
        BT_FOR_EACH_WAVE (slice, &arguments.call.scratch.header->ticket,
                          arguments.plan.slices.count) {
            find_slice<Protocol, T, true>(arguments_afresh(arguments), slice);
        }
    }
}

template <typename T>
BT_DEVICE T root_of(T pivot)
{
    return number<T>(sqrt(fabs(real_part(pivot))));
}

template <typename T>
BT_DEVICE T finish_diagonal(const bt_entrywise_work &work, int64_t position, T found)
{
    const int32_t *row = work.plan.columns + position; // read only where it is needed
    const T left = as_pivot(work.call.kind != BT_ILU0, found);
    if (work.call.diagonal != nullptr) {
        static_cast<real_of<T> *>(work.call.diagonal)[*row] = real_part(left);
    }
    if (!(work.call.kind == BT_ILU0 && work.call.boost) &&
        is_near_zero(work.call.scratch, work.call.kind, left)) {
        device_min(&work.call.records->near_zero, (uint32_t)*row);
    }
    return work.call.kind == BT_IC0 ? root_of(left) : left;
}

template <typename T>
BT_DEVICE void write_outcome(const bt_entrywise_work &work, int64_t position)
{
    const bt_outcome outcome = work.plan.outcomes[position];
    if (outcome.own == BT_NO_SLOT && outcome.pivot == BT_NO_SLOT) {
        return;
    }
    const T *nodes = static_cast<const T *>(work.call.scratch.results);
    T *entry = static_cast<T *>(work.call.values) + position;
    T value = *(outcome.own != BT_NO_SLOT ? nodes + outcome.own : entry);
    if (outcome.pivot == outcome.own) {
        value = finish_diagonal(work, position, value);
    } else if (outcome.pivot != BT_NO_SLOT) {
        const T pivot = as_pivot(work.call.kind != BT_ILU0, nodes[outcome.pivot]);
        value = divide(value, make_divisor(work.call.kind == BT_IC0 ? root_of(pivot) : pivot));
    }
    *entry = value;
}

// Writes the factors, or else resets the scratch for the fall-back.
template <typename T>
BT_KERNEL write_outcomes(bt_entrywise_work work)
{
    const bt_scratch &scratch = work.call.scratch;
    if (scratch.header->ordinary != 0) {
        BT_FOR_EACH (position, work.plan.entries) {
            write_outcome<T>(work, position);
        }
        return;
    }
    if (group_id() == 0 && thread_id() == 0) {
        scratch.header->ticket = 0;
        work.call.records->path = {(uint32_t)work.fallback, BT_FALLBACK_SPECIAL_VALUE};
    }
    BT_FOR_EACH (word, work.plan.entries * (int64_t)(sizeof(T) / sizeof(uint32_t))) {
        static_cast<uint32_t *>(scratch.results)[word] = UINT32_MAX;
    }
}

bt_kernel BT_TYPED(bt_entrywise_kernel)(bool has_cells)
{
    return has_cells ? BT_KERNEL_OF(factor_entrywise<by_value, BT_VALUE, true>)
                     : BT_KERNEL_OF(factor_entrywise<by_value, BT_VALUE, false>);
}

bt_kernel BT_TYPED(bt_outcome_kernel)(void)
{
    return BT_KERNEL_OF(write_outcomes<BT_VALUE>);
}
