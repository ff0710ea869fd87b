// Runs a packed graph of sums: a whole apply in one launch, with no reset.
#include "level2/gpu/cell_sums.h"
#include "precond/object/gpu/packed_terms.h"

// One of the vectors.
template <typename T>
struct instance {
    const T *r;
    T *z;
    channel<T> results;
};

template <typename T>
BT_DEVICE instance<T> take_instance(const bt_apply_work &work, const bt_packed_layout &layout,
                                    lasting_ticket &ticket)
{
    const uint32_t count = (uint32_t)work.vectors.count;
    const uint32_t which = count > 1 ? ticket.number % count : 0;
    ticket.number = count > 1 ? ticket.number / count : ticket.number;
    return {static_cast<const T *>(work.vectors.r) + which * work.vectors.r_stride,
            static_cast<T *>(work.vectors.z) + which * work.vectors.z_stride,
            {static_cast<T *>(layout.results) + (int64_t)which * layout.node_count, nullptr,
             ticket.parities >> which & 1}};
}

// z may be r: an element is written only by a node that has waited for the one that read it.
template <typename T>
BT_DEVICE T scaled_input(const bt_packed_layout &layout, const instance<T> &own, int32_t input,
                         int32_t place)
{
    if (input == BT_NO_ELEMENT) {
        return {};
    }
    const T value = read_own(own.r + input);
    return layout.scales != nullptr ? static_cast<const T *>(layout.scales)[place] * value : value;
}

template <typename T, int TERMS>
struct lane_terms {
    T coefficient[TERMS];
    inbox<T, TERMS, 1> needed;
};

template <bool COMPACT, typename T, int TERMS>
BT_DEVICE void fetch(lane_terms<T, TERMS> &held, const bt_packed_layout &layout,
                     const int32_t (&terms)[TERMS])
{
    open_inbox(held.needed);
    BT_UNROLL
    for (int k = 0; k < TERMS; k++) {
        const bool present = terms[k] >= 0;
        const uint32_t slot = present ? layout.needs[terms[k]] : 0;
        held.coefficient[k] =
            present ? load_coefficient<COMPACT, T>(layout.coefficients, terms[k]) : T{};
        expect(held.needed, k, present, slot, 0);
    }
}

// A lane holds TERMS at once. Only a long slice has more than its first four.
template <typename Protocol, typename T, bool COMPACT, int TERMS>
BT_DEVICE void sum_slice(const bt_apply_work &work, const bt_packed_layout &layout, int32_t index,
                         const instance<T> &own)
{
    const bt_packed_slice packed = layout.slices[index];
    const bt_slice slice = slice_of(packed);
    const int32_t slot = own_slot(slice);
    const bool leads = leads_node(slice);
    const int32_t none = BT_NO_ELEMENT;
    const int32_t input = leads && packed.traits & BT_READS_INPUT ? layout.inputs[slot] : none;
    const int32_t output = leads && packed.traits & BT_WRITES_OUTPUT ? layout.outputs[slot] : none;
    const int32_t end = end_of_long_terms(layout, index, packed);
    int32_t next = packed.first_term + lane_id();
    int32_t terms[TERMS];
    find_terms(packed, terms);
    BT_UNROLL
    for (int k = BT_ENTRIES_PER_LANE; k < TERMS; k++) {
        terms[k] = next + k * wave_size() < end ? next + k * wave_size() : -1;
    }
    lane_terms<T, TERMS> held;
    fetch<COMPACT>(held, layout, terms);
    if (work.prefetch_terms > 0) {
        const int32_t ahead = packed.first_term + work.prefetch_terms + (lane_id() & 15) * 8;
        if (ahead < layout.first_item_term) {
            prefetch(lane_id() < 16 ? (const void *)(layout.needs + ahead)
                                    : static_cast<const char *>(layout.coefficients) +
                                          (int64_t)ahead * (sizeof(T) >> COMPACT));
        }
        const int32_t later = index + work.prefetch_terms / 64;
        if (lane_id() == 0 && later < layout.slice_count) {
            prefetch(layout.slices + later);
        }
        const int32_t later_slot = slot + work.prefetch_terms / 4;
        if (leads && (slot & 7) == 0 && later_slot < layout.node_count) {
            prefetch((packed.traits & BT_READS_INPUT ? layout.inputs : layout.outputs) +
                     later_slot);
        }
    }
    inbox<T, 1, 1> gate;
    open_inbox(gate);
    expect(gate, 0, lane_id() == 0 && packed.gate >= 0, (uint32_t)packed.gate, 0);
    poll<Protocol>(own.results, gate);
    T sum = scaled_input(layout, own, input, slot);
    receive<Protocol>(own.results, gate);
    wait_for<Protocol>(own.results, gate, slot);
    if (work.variant & 2) {
        BT_UNROLL
        for (int k = 0; k < TERMS; k++) {
            if (held.needed.due >> k & 1) {
                held.needed.value[k][0] = load_plain(own.results.values + held.needed.at[k]);
            }
        }
        receive<Protocol>(own.results, held.needed);
    }
    for (;;) {
        wait_for<Protocol>(own.results, held.needed, slot);
        BT_UNROLL
        for (int k = 0; k < TERMS; k++) {
            sum = add_product(sum, -held.coefficient[k], held.needed.value[k][0]);
        }
        next += TERMS * wave_size();
        if (next - lane_id() >= end) {
            break;
        }
        BT_UNROLL
        for (int k = 0; k < TERMS; k++) {
            terms[k] = next + k * wave_size() < end ? next + k * wave_size() : -1;
        }
        fetch<COMPACT>(held, layout, terms);
    }
    sum = wave_sum(sum, 1, 1 << wave_uniform(slice.lanes_log2));
    if (leads) {
        publish<Protocol>(own.results, (uint32_t)slot, sum);
    }
    if (output != BT_NO_ELEMENT) {
        write_own(own.z + output, sum);
    }
}

BT_DEVICE int32_t row_to_blame(const bt_apply_work &work, const bt_task &task)
{
    return work.layout.item_slots[task.first_item];
}

// The item's place in the arrays that are by slot and then by item.
BT_DEVICE int32_t own_item(const bt_task &task, int round)
{
    return task.first_item + smaller(afresh(item_index(round)), task.items - 1);
}

template <typename T>
BT_DEVICE void load_cell(held_cell<T> &cell, const bt_packed_layout &layout, const bt_task &task,
                         const instance<T> &own)
{
    struct alignas(16) item_coefficients {
        T at[BT_ENTRIES_PER_LANE];
    };
    const auto *coefficients = reinterpret_cast<const item_coefficients *>(
        static_cast<const T *>(layout.coefficients) + layout.first_item_term);
    const int first_thread = (int)wave_uniform(wave_id()) * wave_size();
    bt_packed_item items[BT_SOLVE_ROUNDS];
    int32_t inputs[BT_SOLVE_ROUNDS];
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        items[round] = load_item(layout.items, task, round);
        inputs[round] = layout.inputs[layout.node_count + own_item(task, round)];
        cell.items[round].result = layout.item_slots[own_item(task, round)];
        const item_coefficients loaded = coefficients[own_item(task, round)];
        BT_UNROLL
        for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
            cell.items[round].coefficient[k] = loaded.at[k];
        }
    }
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        held_item<T> &held = cell.items[round];
        const bool leads = items[round].duty.leads;
        held.value = scaled_input(layout, own, leads ? inputs[round] : (int32_t)BT_NO_ELEMENT,
                                  layout.node_count + own_item(task, round));
        held.result = computed_now(leads ? held.result : NO_RESULT);
    }
    decode_items(cell, items, task);
    cell.doublings = TWO_ENTRIES;
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        cell.items[round].value = computed_now(cell.items[round].value);
        if (round * BT_GROUP_SIZE + first_thread < task.items) {
            widen_loop(cell, items[round]);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void sum_cell(const bt_apply_work &work, const bt_task &task, const instance<T> &own)
{
    held_cell<T> cell;
    cell.unknowns = first_shared_address();
    load_cell(cell, work.layout, task, own);
    if (thread_id() == 0) {
        store_shared_at(cell.unknowns, T{});
    }
    step_through<Protocol, false>(cell, own.results, work, task);
    const bt_packed_layout &layout = arguments_afresh(work).layout;
    int32_t outputs[BT_SOLVE_ROUNDS];
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        outputs[round] = layout.outputs[layout.node_count + own_item(task, round)];
    }
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        if (afresh(cell.items[round].result) != NO_RESULT && outputs[round] != BT_NO_ELEMENT) {
            write_own(own.z + outputs[round], cell.items[round].value);
        }
    }
}

template <typename Protocol, typename T, bt_apply_kernel KIND>
BT_DEVICE void take_tickets(const bt_apply_work &arguments, bool unmerged)
{
    constexpr int TERMS = KIND == BT_LONG_SLICES ? 2 * BT_ENTRIES_PER_LANE : BT_ENTRIES_PER_LANE;
    const int wave = (int)wave_uniform(wave_id());
    const bool ahead = KIND != BT_PACKED_CELLS && arguments.variant & 1;
    uint64_t drawn = draw_ticket(unmerged ? arguments.unmerged.counter : arguments.layout.counter);
    for (;;) {
        const bt_apply_work &work = arguments_afresh(arguments);
        const bt_packed_layout &layout = unmerged ? work.unmerged : work.layout;
        const int32_t tasks =
            KIND == BT_PACKED_CELLS
                ? work.cells.task_count
                : (layout.slice_count + waves_per_group() - 1) / waves_per_group();
        const uint32_t tickets = tasks * (uint32_t)work.vectors.count;
        lasting_ticket ticket =
            share_lasting_ticket(drawn, layout.counter, tickets, (int)work.vectors.count);
        if (ticket.number >= tickets) {
            return;
        }
        if (ahead) {
            drawn = draw_ticket(layout.counter);
        }
        const instance<T> own = take_instance<T>(work, layout, ticket);
        bt_task task = {0, 0, (int32_t)ticket.number * waves_per_group(), 0, 0, 0, 0};
        task.slices = layout.slice_count - task.first_slice;
        if constexpr (KIND == BT_PACKED_CELLS) {
            task = work.cells.tasks[ticket.number];
            if (task.items > 0) {
                sum_cell<Protocol>(work, task, own);
            }
        }
        if (wave < task.slices) {
            sum_slice<Protocol, T, KIND == BT_COMPACT_SLICES, TERMS>(work, layout,
                                                                     task.first_slice + wave, own);
        }
        group_barrier(); // everyone has read this ticket
        if (!ahead) {
            drawn = draw_ticket(layout.counter);
        }
    }
}

template <typename Protocol, typename T, bt_apply_kernel KIND>
BT_CROWDED_KERNEL((KIND == BT_PACKED_CELLS || sizeof(T) > sizeof(double) ? 1
                   : KIND == BT_LONG_SLICES                              ? 3
                                                                         : 5))
apply_sums(bt_apply_work work)
{
    if (KIND == BT_LONG_SLICES && work.may_merge != nullptr && *work.may_merge == 0) {
        take_tickets<Protocol, T, KIND>(work, true);
    } else {
        take_tickets<Protocol, T, KIND>(work, false);
    }
}

template <typename T>
static bt_kernel kernel_for(bt_apply_kernel kind)
{
    if constexpr (HAS_COMPACT_FORM<T>) {
        if (kind == BT_COMPACT_SLICES) {
            return BT_KERNEL_OF(apply_sums<by_value_with_parity, T, BT_COMPACT_SLICES>);
        }
    }
    if (kind == BT_PACKED_CELLS) {
        return BT_KERNEL_OF(apply_sums<by_value_with_parity, T, BT_PACKED_CELLS>);
    }
    return kind == BT_LONG_SLICES
               ? BT_KERNEL_OF(apply_sums<by_value_with_parity, T, BT_LONG_SLICES>)
               : BT_KERNEL_OF(apply_sums<by_value_with_parity, T, BT_PACKED_SLICES>);
}

bt_kernel BT_TYPED(bt_apply_sums_kernel)(bt_apply_kernel kind)
{
    return kernel_for<BT_VALUE>(kind);
}
