// Scalar ILU0, IC0 and ILDLT0 as a flow: first the nodes, then the factors from them.
#include "precond/gpu/flow_cell.h"
#include "precond/gpu/flow_slice.h"
#include "precond/gpu/near_zero.h"

template <typename Protocol, typename T>
BT_KERNEL flow_slices(bt_flow_work work)
{
    BT_FOR_EACH_WAVE (item, &work.scratch.header->ticket, work.items) {
        find_slice<Protocol, T>(arguments_afresh(work), item);
    }
}

template <typename Protocol, typename T>
BT_CROWDED_KERNEL(1)
flow_cells(bt_flow_work arguments)
{
    const int wave = (int)wave_uniform(wave_id());
    for (;;) {
        const bt_flow_work &work = arguments_afresh(arguments);
        const int64_t item = take_ticket(&work.scratch.header->ticket);
        if (item >= work.items) {
            return;
        }
        const bt_task task = work.cells.tasks[item];
        if (task.lanes > 0) {
            find_cell<Protocol, T>(work, task);
        } else if (wave < task.slices) {
            find_slice<Protocol, T>(work, task.first + wave);
        }
    }
}

template <typename T>
BT_DEVICE T finish_diagonal(const bt_flow_work &work, int32_t row, T found)
{
    const T left = as_pivot(work.kind != BT_ILU0, found);
    if (work.diagonal != nullptr) {
        static_cast<real_of<T> *>(work.diagonal)[row] = real_part(left);
    }
    if (!(work.kind == BT_ILU0 && work.boost) && is_near_zero(work.scratch, work.kind, left)) {
        device_min(&work.pivots->near_zero, (uint32_t)row);
    }
    return work.kind == BT_IC0 ? number<T>(sqrt(real_part(left))) : left;
}

template <typename T>
BT_DEVICE void write_outcome(const bt_flow_work &work, int64_t position)
{
    const bt_outcome outcome = work.flow.outcomes[position];
    if (outcome.own == BT_NO_SLOT && outcome.pivot == BT_NO_SLOT) {
        return;
    }
    const T *nodes = static_cast<const T *>(work.scratch.results);
    T *entry = static_cast<T *>(work.values) + position;
    T value = *(outcome.own != BT_NO_SLOT ? nodes + outcome.own : entry);
    if (outcome.pivot >= 0) {
        const T pivot = as_pivot(work.kind != BT_ILU0, nodes[outcome.pivot]);
        value = divide(
            value, make_divisor(work.kind == BT_IC0 ? number<T>(sqrt(real_part(pivot))) : pivot));
    } else if (outcome.pivot != BT_NO_SLOT) {
        value = finish_diagonal(work, -2 - outcome.pivot, value);
    }
    *entry = value;
}

// Writes the factors, or else resets the scratch for the panels.
template <typename T>
BT_KERNEL flow_outcomes(bt_flow_work work)
{
    const bool ordinary = work.scratch.header->ordinary != 0;
    if (group_id() == 0 && thread_id() == 0) {
        work.scratch.header->ticket = ordinary ? work.panel_items : 0;
    }
    if (ordinary) {
        BT_FOR_EACH (position, work.entries) {
            write_outcome<T>(work, position);
        }
    } else {
        BT_FOR_EACH (word, work.entries * (int64_t)(sizeof(T) / sizeof(uint32_t))) {
            static_cast<uint32_t *>(work.scratch.results)[word] = UINT32_MAX;
        }
    }
}

bt_kernel BT_TYPED(bt_flow_kernel)(bool by_cells)
{
    return by_cells ? BT_KERNEL_OF(flow_cells<by_value, BT_VALUE>)
                    : BT_KERNEL_OF(flow_slices<by_value, BT_VALUE>);
}

bt_kernel BT_TYPED(bt_flow_outcome_kernel)(void)
{
    return BT_KERNEL_OF(flow_outcomes<BT_VALUE>);
}
